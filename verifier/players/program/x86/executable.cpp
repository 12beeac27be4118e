#include "verifier/players/program/x86/executable.hpp"

#include <gelf.h>

#include <algorithm>

#include "verifier/players/program/x86/refusal.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt::x86 {
namespace {

constexpr std::size_t MAX_FILE_BYTES = std::size_t{1} << 30;

Elf* open_elf(std::string& bytes) {
  elf_version(EV_CURRENT);
  return elf_memory(bytes.data(), bytes.size());
}

}  // namespace

Executable::Executable(const std::filesystem::path& file)
    : bytes_(read_file(file, MAX_FILE_BYTES)), elf_(open_elf(bytes_), elf_end) {
  GElf_Ehdr header;
  if (gelf_getehdr(elf(), &header) == nullptr || header.e_machine != EM_X86_64 ||
      header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_type != ET_EXEC) {
    refuse("is not built as an x86-64 executable with fixed addresses");
  }
  entry = header.e_entry;
  program_header_count = header.e_phnum;
  for (int i = 0; i < header.e_phnum; ++i) {
    GElf_Phdr part;
    gelf_getphdr(elf(), i, &part);
    const Range range{part.p_vaddr, part.p_vaddr + part.p_memsz};
    if (part.p_type == PT_INTERP) refuse("needs shared libraries");
    if (part.p_type == PT_GNU_RELRO) read_only_after_start = range;
    if (part.p_type != PT_LOAD) continue;
    if (part.p_offset == 0) program_headers = part.p_vaddr + header.e_phoff;
    segments.push_back({range, std::string_view(bytes_).substr(part.p_offset, part.p_filesz),
                        (part.p_flags & PF_W) != 0, (part.p_flags & PF_X) != 0});
  }
  read_symbols();
}

void Executable::read_symbols() {
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf(), section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header)->sh_type != SHT_SYMTAB) continue;
    Elf_Data* const table = elf_getdata(section, nullptr);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol) != nullptr; ++i) {
      if (symbol.st_shndx == SHN_UNDEF || GELF_ST_TYPE(symbol.st_info) == STT_TLS) continue;
      const std::string_view name = elf_strptr(elf(), header.sh_link, symbol.st_name);
      addresses_[name] = symbol.st_value;  // Global symbols come last, and so prevail.
      if (symbol.st_size != 0)
        symbols_[symbol.st_value] = {name, {symbol.st_value, symbol.st_value + symbol.st_size}};
    }
  }
}

const Segment* Executable::segment_of(Address address, std::uint64_t bytes) const {
  const auto found = std::ranges::find_if(
      segments, [&](const Segment& segment) { return segment.range.holds(address, bytes); });
  return found == segments.end() ? nullptr : &*found;
}

std::string_view Executable::code_at(Address pc) const {
  const Segment* segment = segment_of(pc);
  if (segment == nullptr || !segment->executable || segment->writable) return {};
  return segment->content.substr(std::min(pc - segment->range.begin, segment->content.size()));
}

Address Executable::address_of(std::string_view name) const {
  const auto found = addresses_.find(name);
  return found == addresses_.end() ? 0 : found->second;
}

const Symbol* Executable::symbol_at(Address address) const {
  auto after = symbols_.upper_bound(address);
  if (after == symbols_.begin()) return nullptr;
  return (--after)->second.range.holds(address) ? &after->second : nullptr;
}

bool Executable::is_own_code(Address pc) const {
  const auto after = std::ranges::upper_bound(own_code, pc, {}, &Range::begin);
  return after != own_code.begin() && std::prev(after)->holds(pc);
}

}  // namespace kinghunt::x86
