// What a program's DWARF says: which code is the user's, its lines, its frames and its variables.
#pragma once

#include <elfutils/libdw.h>

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "verifier/players/program/x86/address_space.hpp"

namespace kinghunt {

// One call in progress.
struct CallFrame {
  x86::Address pc;  // Within the instruction at hand, which in an outer frame is the call.
  x86::Address stack_pointer;
  x86::Address frame_pointer;
  x86::Address base = 0;  // The caller's stack pointer. The return address is just below it.
  // If the base was found by RBP, where that was read: an offset for AddressSpace::at.
  std::int64_t frame_pointer_source = 0;
};

struct Variable {
  std::string name;
  int line = 0;
};

// Without their folders.
struct SourceNames {
  std::string compiled;  // The file that the compiler was given.
  std::string shown;     // "The file", whose lines are reported. A #line may have named it.
};

// Any thread may call it.
class DebugInfo {
 public:
  // Fills in the executable's own code, and throws Unprovable if there is none.
  DebugInfo(x86::Executable& executable, SourceNames names);

  // The lines that have code, and whether `blocks` hold any of it.
  [[nodiscard]] std::map<int, bool> lines(const std::set<x86::Range>& blocks) const;

  // From the innermost frame outward, as far as can be told.
  [[nodiscard]] std::vector<CallFrame> backtrace(x86::AddressSpace& space, x86::Address pc) const;
  // The innermost line of the file that the frames are at, or 0.
  [[nodiscard]] int line_in(std::span<const CallFrame> frames) const;
  // Such as "line 12" or "line 7 of board.h": the innermost in any file of the user's. Or nothing.
  [[nodiscard]] std::string place_in(std::span<const CallFrame> frames) const;

  // The global variable, or the local one of `frames`, that lies at `address`.
  [[nodiscard]] std::optional<Variable> variable_at(x86::Address address,
                                                    std::span<const CallFrame> frames) const;

 private:
  // How to get from a frame to its caller.
  struct Unwinding {
    bool from_frame_pointer;
    std::int64_t base_offset;
    std::optional<std::int64_t> saved_frame_pointer;  // From the base.
  };

  struct SourcePlace {
    const char* path = nullptr;
    int line = 0;
  };

  [[nodiscard]] bool is_the_file(const char* path) const;
  [[nodiscard]] std::optional<Unwinding> unwinding_at(x86::Address pc) const;
  [[nodiscard]] std::vector<SourcePlace> places_at(x86::Address pc) const;
  [[nodiscard]] SourcePlace find_place(std::span<const CallFrame> frames, bool in_any_file) const;
  [[nodiscard]] std::optional<Variable> find_variable(Dwarf_Die scope, x86::Address address,
                                                      const CallFrame* frame) const;

  const x86::Executable& executable_;
  SourceNames names_;
  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_;
  std::unique_ptr<Dwarf_CFI, int (*)(Dwarf_CFI*)> exception_frames_;
  mutable std::vector<Dwarf_Die> units_;
  std::multimap<x86::Address, int> statements_;
  mutable std::map<x86::Address, std::optional<Unwinding>> unwindings_;
  mutable std::map<x86::Address, std::vector<SourcePlace>> places_;
  mutable std::mutex mutex_;
};

}  // namespace kinghunt
