#include "verifier/players/program/debug_info.hpp"

#include <dwarf.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "verifier/system/errors.hpp"

namespace kinghunt {
namespace {

using x86::Address;

constexpr std::size_t MAX_FRAMES = 256;
constexpr unsigned DWARF_RBP = 6;
constexpr unsigned DWARF_RSP = 7;

template <class T>
using Allocated = std::unique_ptr<T, decltype(&std::free)>;

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::vector<Dwarf_Die> children_of(Dwarf_Die parent) {
  std::vector<Dwarf_Die> children;
  Dwarf_Die child;
  for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child))
    children.push_back(child);
  return children;
}

Dwarf_Word number_of(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr_integrate(&die, name, &attribute), &number);
  return number;
}

// Where a variable lies, if that is one place in memory.
std::optional<Address> location_of(Dwarf_Die& variable, const CallFrame* frame,
                                   Address frame_base) {
  Dwarf_Attribute attribute;
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  if (dwarf_attr(&variable, DW_AT_location, &attribute) == nullptr ||
      dwarf_getlocation_addr(&attribute, frame ? frame->pc : 0, &steps, &count, 1) != 1 ||
      count != 1) {
    return std::nullopt;
  }
  if (steps->atom == DW_OP_addr) return steps->number;
  if (frame == nullptr) return std::nullopt;
  if (steps->atom == DW_OP_fbreg) return frame_base + steps->number;
  if (steps->atom == DW_OP_breg0 + DWARF_RBP) return frame->frame_pointer + steps->number;
  if (steps->atom == DW_OP_breg0 + DWARF_RSP) return frame->stack_pointer + steps->number;
  return std::nullopt;
}

Address frame_base_of(Dwarf_Die& function, const CallFrame& frame) {
  Dwarf_Attribute attribute;
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  dwarf_getlocation(dwarf_attr(&function, DW_AT_frame_base, &attribute), &steps, &count);
  if (count == 1 && steps->atom == DW_OP_reg0 + DWARF_RSP) return frame.stack_pointer;
  if (count == 1 && steps->atom == DW_OP_reg0 + DWARF_RBP) return frame.frame_pointer;
  return frame.base;
}

bool covers(Dwarf_Die& variable, Address location, Address address) {
  Dwarf_Attribute attribute;
  Dwarf_Die type;
  Dwarf_Word size = 0;
  return dwarf_formref_die(dwarf_attr_integrate(&variable, DW_AT_type, &attribute), &type) &&
         dwarf_aggregate_size(&type, &size) == 0 &&
         x86::Range{location, location + size}.holds(address);
}

}  // namespace

DebugInfo::DebugInfo(x86::Executable& executable, SourceNames names)
    : executable_(executable),
      names_(std::move(names)),
      dwarf_(dwarf_begin_elf(executable.elf(), DWARF_C_READ, nullptr), dwarf_end),
      exception_frames_(dwarf_getcfi_elf(executable.elf()), dwarf_cfi_end) {
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(dwarf_.get(), next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    Dwarf_Lines* rows = nullptr;
    std::size_t count = 0;
    // Pascal's units are found through a link with that name.
    const std::string_view path = dwarf_diename(&unit) == nullptr ? "" : dwarf_diename(&unit);
    if (file_name_of(path) != names_.compiled && !path.contains("beside/")) continue;
    dwarf_getsrclines(&unit, &rows, &count);
    for (std::size_t i = 0; i < count; ++i) {
      Dwarf_Line* const row = dwarf_onesrcline(rows, i);
      Dwarf_Addr address = 0;
      int line = 0;
      bool is_statement = false;
      bool is_end = false;
      dwarf_lineaddr(row, &address);
      dwarf_lineno(row, &line);
      dwarf_linebeginstatement(row, &is_statement);
      dwarf_lineendsequence(row, &is_end);
      if (is_statement && !is_end && line > 0 && !executable.code_at(address).empty() &&
          is_the_file(dwarf_linesrc(row, nullptr, nullptr))) {
        statements_.emplace(address, line);
      }
    }
    units_.push_back(unit);
    Dwarf_Addr base = 0;
    x86::Range range;
    for (std::ptrdiff_t at = 0;
         (at = dwarf_ranges(&unit, at, &base, &range.begin, &range.end)) > 0;) {
      if (!executable.code_at(range.begin).empty()) executable.own_code.push_back(range);
    }
  }
  std::ranges::sort(executable.own_code);
  if (executable.own_code.empty()) throw Unprovable("the program has no debugging information");
}

bool DebugInfo::is_the_file(const char* path) const {
  return path != nullptr && file_name_of(path) == names_.shown;
}

std::map<int, bool> DebugInfo::lines(const std::set<x86::Range>& blocks) const {
  std::map<int, bool> lines;
  for (const auto& [address, line] : statements_) lines[line] = false;
  for (const x86::Range block : blocks) {
    for (auto next = statements_.lower_bound(block.begin);
         next != statements_.end() && next->first < block.end; ++next) {
      lines[next->second] = true;
    }
  }
  return lines;
}

std::optional<DebugInfo::Unwinding> DebugInfo::unwinding_at(Address pc) const {
  const auto [known, is_new] = unwindings_.try_emplace(pc);
  if (!is_new) return known->second;
  Dwarf_Frame* found = nullptr;
  if (dwarf_cfi_addrframe(exception_frames_.get(), pc, &found) != 0 &&
      dwarf_cfi_addrframe(dwarf_getcfi(dwarf_.get()), pc, &found) != 0) {
    return std::nullopt;
  }
  const Allocated<Dwarf_Frame> frame(found, std::free);
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  if (dwarf_frame_cfa(found, &steps, &count) != 0 || count != 1 || steps->atom != DW_OP_bregx ||
      (steps->number != DWARF_RBP && steps->number != DWARF_RSP)) {
    return std::nullopt;
  }
  Unwinding unwinding{steps->number == DWARF_RBP, static_cast<std::int64_t>(steps->number2)};
  std::array<Dwarf_Op, 3> room{};
  if (dwarf_frame_register(found, DWARF_RBP, room.data(), &steps, &count) == 0 && count == 2 &&
      steps[0].atom == DW_OP_call_frame_cfa && steps[1].atom == DW_OP_plus_uconst) {
    unwinding.saved_frame_pointer = static_cast<std::int64_t>(steps[1].number);
  }
  return known->second = unwinding;
}

std::vector<CallFrame> DebugInfo::backtrace(x86::AddressSpace& space, Address pc) const {
  const std::lock_guard lock(mutex_);
  const auto& general = space.context().values.general;
  const auto word_at = [&](Address address) {
    Address word = 0;
    if (x86::Range{space.stack_floor(), x86::STACK.end}.holds(address, sizeof word))
      std::memcpy(&word, space.values(address), sizeof word);
    return word;
  };
  std::vector<CallFrame> frames{{pc, general[x86::RSP], general[x86::RBP]}};
  std::int64_t frame_pointer_source = x86::CONTEXT + 8 * std::int64_t{x86::RBP};
  while (frames.size() < MAX_FRAMES) {
    CallFrame& frame = frames.back();
    // Pascal's system calls have no table. They are leaves, without a frame.
    const std::optional<Unwinding> unwinding =
        frames.size() == 1 ? unwinding_at(frame.pc).value_or(Unwinding{false, 8})
                           : unwinding_at(frame.pc);
    if (!unwinding) break;
    const Address base =
        (unwinding->from_frame_pointer ? frame.frame_pointer : frame.stack_pointer) +
        static_cast<Address>(unwinding->base_offset);
    const Address return_address = word_at(base - 8);
    if (base <= frame.stack_pointer || executable_.code_at(return_address).empty()) break;
    frame.base = base;
    if (unwinding->from_frame_pointer) frame.frame_pointer_source = frame_pointer_source;
    Address frame_pointer = frame.frame_pointer;
    if (unwinding->saved_frame_pointer) {
      frame_pointer_source = static_cast<std::int64_t>(base) + *unwinding->saved_frame_pointer;
      frame_pointer = word_at(static_cast<Address>(frame_pointer_source));
    }
    frames.push_back({return_address - 1, base, frame_pointer});
  }
  return frames;
}

// The instruction's own line, and then those of the calls by which it was inlined.
std::vector<DebugInfo::SourcePlace> DebugInfo::places_at(Address pc) const {
  std::vector<SourcePlace> places;
  for (Dwarf_Die& unit : units_) {
    Dwarf_Line* const row = dwarf_getsrc_die(&unit, pc);
    if (row == nullptr) continue;
    Dwarf_Files* files = nullptr;
    dwarf_getsrcfiles(&unit, &files, nullptr);
    for (std::vector<Dwarf_Die> inner = children_of(unit); !inner.empty();) {
      Dwarf_Die scope = inner.back();
      inner.pop_back();
      if (dwarf_haspc(&scope, pc) != 1) continue;
      if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine) {
        places.push_back({dwarf_filesrc(files, number_of(scope, DW_AT_call_file), nullptr, nullptr),
                          static_cast<int>(number_of(scope, DW_AT_call_line))});
      }
      inner = children_of(scope);
    }
    dwarf_lineno(row, &places.emplace_back(SourcePlace{dwarf_linesrc(row, nullptr, nullptr)}).line);
  }
  std::ranges::reverse(places);
  return places;
}

DebugInfo::SourcePlace DebugInfo::find_place(std::span<const CallFrame> frames,
                                             bool in_any_file) const {
  const std::lock_guard lock(mutex_);
  for (const CallFrame& frame : frames) {
    if (!executable_.is_own_code(frame.pc)) continue;
    const auto [known, is_new] = places_.try_emplace(frame.pc);
    if (is_new) known->second = places_at(frame.pc);
    for (const SourcePlace& place : known->second) {
      if (place.path == nullptr || place.line == 0) continue;
      const bool is_users_header = std::strstr(place.path, "/include/") == nullptr &&
                                   file_name_of(place.path) != names_.compiled;
      if (is_the_file(place.path) || (in_any_file && is_users_header)) return place;
    }
  }
  return {};
}

int DebugInfo::line_in(std::span<const CallFrame> frames) const {
  return find_place(frames, false).line;
}

std::string DebugInfo::place_in(std::span<const CallFrame> frames) const {
  const auto [path, line] = find_place(frames, true);
  if (line == 0) return "";
  return is_the_file(path) ? fmt::format("line {}", line)
                           : fmt::format("line {} of {}", line, file_name_of(path));
}

// With a frame, looks in the scopes that hold its pc. Without, looks everywhere for a static one.
std::optional<Variable> DebugInfo::find_variable(Dwarf_Die scope, Address address,
                                                 const CallFrame* frame) const {
  const Address frame_base = frame == nullptr ? 0 : frame_base_of(scope, *frame);
  for (std::vector<Dwarf_Die> rest = children_of(scope); !rest.empty();) {
    Dwarf_Die die = rest.back();
    rest.pop_back();
    const int tag = dwarf_tag(&die);
    if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) {
      const std::optional<Address> location = location_of(die, frame, frame_base);
      if (location && covers(die, *location, address) && dwarf_diename(&die) != nullptr) {
        const int line = static_cast<int>(number_of(die, DW_AT_decl_line));
        return Variable{dwarf_diename(&die), is_the_file(dwarf_decl_file(&die)) ? line : 0};
      }
    } else if (frame == nullptr || dwarf_haspc(&die, frame->pc) == 1) {
      rest.append_range(children_of(die));
    }
  }
  return std::nullopt;
}

std::optional<Variable> DebugInfo::variable_at(Address address,
                                               std::span<const CallFrame> frames) const {
  const std::lock_guard lock(mutex_);
  const auto frame = std::ranges::find_if(frames, [&](const CallFrame& candidate) {
    return candidate.stack_pointer <= address && address < candidate.base;
  });
  for (const Dwarf_Die& unit : units_) {
    if (frame == frames.end()) {
      if (auto global = find_variable(unit, address, nullptr)) return global;
      continue;
    }
    for (Dwarf_Die function : children_of(unit)) {
      if (dwarf_haspc(&function, frame->pc) == 1) return find_variable(function, address, &*frame);
    }
  }
  return std::nullopt;
}

}  // namespace kinghunt
