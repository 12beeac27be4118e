#include "verifier/players/program/loader.hpp"

#include <elf.h>

#include <cstring>
#include <map>
#include <span>

#include "verifier/players/program/imports.hpp"
#include "verifier/players/program/uncaptured.hpp"

namespace kinghunt {
namespace {

[[noreturn]] void refuse() { throw Uncaptured("needs a feature of the dynamic linker"); }

Range range_of(const Elf64_Phdr& segment) {
  if (segment.p_vaddr + segment.p_memsz >= Window::IMAGE.end) {
    throw Uncaptured("has about a gigabyte of globals or more");
  }
  return {static_cast<Offset>(segment.p_vaddr),
          static_cast<Offset>(segment.p_vaddr + segment.p_memsz)};
}

class Linker {
 public:
  Linker(const Window& window, const Elf64_Dyn* dynamic, bool has_stand_ins,
         std::vector<std::string>& forbidden)
      : window_(window), has_stand_ins_(has_stand_ins), forbidden_(forbidden) {
    for (; dynamic->d_tag != DT_NULL; ++dynamic) tags_[dynamic->d_tag] = dynamic->d_un.d_val;
  }

  void relocate() {
    constexpr Elf64_Sxword PACKED_RELOCATIONS = 36;  // DT_RELR, which older headers lack.
    if (tags_.contains(PACKED_RELOCATIONS)) refuse();
    for (const auto& [table, size] : {std::pair{DT_RELA, DT_RELASZ}, {DT_JMPREL, DT_PLTRELSZ}}) {
      for (const Elf64_Rela& relocation :
           std::span(window_.at<Elf64_Rela>(tags_[table]), tags_[size] / sizeof(Elf64_Rela))) {
        if (ELF64_R_TYPE(relocation.r_info) == R_X86_64_NONE) continue;
        const std::uint64_t value = value_of(relocation);
        std::memcpy(window_.at(relocation.r_offset), &value, sizeof value);
      }
    }
  }

 private:
  [[nodiscard]] std::uint64_t address(std::uint64_t offset) const {
    return reinterpret_cast<std::uintptr_t>(window_.at(offset));
  }

  std::uint64_t value_of(const Elf64_Rela& relocation) {
    const auto addend = static_cast<std::uint64_t>(relocation.r_addend);
    const Elf64_Sym& symbol =
        window_.at<Elf64_Sym>(tags_[DT_SYMTAB])[ELF64_R_SYM(relocation.r_info)];
    switch (ELF64_R_TYPE(relocation.r_info)) {
      case R_X86_64_RELATIVE: return address(addend);
      case R_X86_64_64:
      case R_X86_64_GLOB_DAT:
      case R_X86_64_JUMP_SLOT: return bind(symbol) + addend;
      case R_X86_64_DTPMOD64:  // The runtime knows one module's thread-local variables: its own.
        if (ELF64_R_SYM(relocation.r_info) == 0) return 0;
        [[fallthrough]];
      default: refuse();
    }
  }

  std::uint64_t bind(const Elf64_Sym& symbol) {
    if (symbol.st_shndx != SHN_UNDEF) return address(symbol.st_value);
    const std::string name = window_.at(tags_[DT_STRTAB] + symbol.st_name);
    void* function = find_pure_function(name);
    if (function == nullptr && has_stand_ins_) function = find_stand_in(name);
    if (function != nullptr) return reinterpret_cast<std::uintptr_t>(function);
    // The libraries test for optional hooks, whose names are reserved.
    if (ELF64_ST_BIND(symbol.st_info) == STB_WEAK && name.starts_with('_')) return 0;
    const std::uint64_t trap = Window::TRAPS.begin + forbidden_.size() * TRAP_BYTES;
    if (!Window::TRAPS.contains(trap)) refuse();
    forbidden_.push_back(name);
    return address(trap);
  }

  const Window& window_;
  bool has_stand_ins_;
  std::vector<std::string>& forbidden_;
  std::map<Elf64_Sxword, std::uint64_t> tags_;
};

}  // namespace

LoadedProgram load_program(ProgramImage image, const Window& window) {
  const std::string_view object = image.object;
  Elf64_Ehdr header{};
  object.copy(reinterpret_cast<char*>(&header), sizeof header);
  if (header.e_machine != EM_X86_64 || header.e_ident[EI_CLASS] != ELFCLASS64) refuse();
  std::vector<Elf64_Phdr> segments(header.e_phnum);
  object.copy(reinterpret_cast<char*>(segments.data()), segments.size() * sizeof(Elf64_Phdr),
              header.e_phoff);

  LoadedProgram loaded{static_cast<Offset>(header.e_entry)};
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type != PT_LOAD) continue;
    const Range range = range_of(segment);
    window.protect(range, PROT_READ | PROT_WRITE);
    object.copy(window.at(range.begin), segment.p_filesz, segment.p_offset);
    if ((segment.p_flags & PF_W) != 0) {
      loaded.globals = {loaded.globals.end == 0 ? range.begin : loaded.globals.begin, range.end};
    } else if (loaded.globals.end != 0) {
      refuse();
    }
  }
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type != PT_DYNAMIC) continue;
    Linker(window, window.at<Elf64_Dyn>(segment.p_vaddr), image.has_stand_ins,
           loaded.forbidden_imports)
        .relocate();
  }
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) != 0) continue;
    window.protect(range_of(segment), PROT_READ | ((segment.p_flags & PF_X) != 0 ? PROT_EXEC : 0));
  }
  return loaded;
}

}  // namespace kinghunt
