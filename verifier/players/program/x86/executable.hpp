// A statically linked x86-64 program, as its ELF file describes it.
#pragma once

#include <libelf.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kinghunt::x86 {

using Address = std::uint64_t;

struct Range {
  Address begin = 0;
  Address end = 0;

  [[nodiscard]] constexpr std::uint64_t size() const { return end - begin; }
  [[nodiscard]] constexpr bool holds(Address address, std::uint64_t bytes = 1) const {
    return begin <= address && address <= end && bytes <= end - address;
  }
  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares with.
  constexpr auto operator<=>(const Range&) const = default;
};

struct Segment {
  Range range;
  std::string_view content;  // Zeros follow it.
  bool writable;
  bool executable;
};

struct Symbol {
  std::string_view name;
  Range range;
};

class Executable {
 public:
  // Throws Unprovable unless the file is static and has fixed addresses.
  explicit Executable(const std::filesystem::path& file);
  Executable(const Executable&) = delete;
  Executable& operator=(const Executable&) = delete;

  [[nodiscard]] Elf* elf() const { return elf_.get(); }
  [[nodiscard]] const Segment* segment_of(Address address, std::uint64_t bytes = 1) const;
  // The bytes from `pc` to the end of its segment. Empty unless they are code.
  [[nodiscard]] std::string_view code_at(Address pc) const;
  // 0 if there is no such symbol.
  [[nodiscard]] Address address_of(std::string_view name) const;
  [[nodiscard]] const Symbol* symbol_at(Address address) const;
  [[nodiscard]] bool is_own_code(Address pc) const;

  std::vector<Segment> segments;
  Address entry = 0;
  Address program_headers = 0;
  std::uint64_t program_header_count = 0;
  Range read_only_after_start;  // The C library protects it before it runs any own code.
  std::vector<Range> own_code;  // Compiled from the user's files, in order. DebugInfo fills it in.

 private:
  void read_symbols();

  std::string bytes_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  std::map<std::string_view, Address> addresses_;
  std::map<Address, Symbol> symbols_;
};

}  // namespace kinghunt::x86
