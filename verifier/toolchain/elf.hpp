// The symbols and sections of an ELF file, read by libelf.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kinghunt {

struct ElfFile {
  struct Symbol {
    std::string name;  // Without any version.
    std::uint64_t address;
    std::uint64_t size;
    unsigned type;  // Such as STT_TLS.
    bool imported;
  };

  struct Section {
    std::string name;
    std::uint64_t address;
    std::uint64_t offset;  // In the file.
    std::uint64_t size;
    bool loaded;  // From the file into memory.
  };

  // Throws SystemError.
  explicit ElfFile(const std::filesystem::path& path);

  // An empty one if there is none of that name.
  [[nodiscard]] Section section(std::string_view name) const;

  // Of all that is loaded. Two files with one hash behave alike.
  [[nodiscard]] std::string code_hash() const;

  std::string bytes;
  std::vector<Symbol> symbols;  // None if the file is stripped.
  std::vector<Section> sections;
};

}  // namespace kinghunt
