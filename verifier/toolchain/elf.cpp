#include "verifier/toolchain/elf.hpp"

#include <fmt/format.h>
#include <gelf.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "verifier/system/files.hpp"

namespace kinghunt {

ElfFile::ElfFile(const std::filesystem::path& path) : bytes(read_file(path, SIZE_MAX)) {
  const auto checked = [&](auto* answer) {
    if (answer == nullptr)
      throw SystemError(fmt::format("cannot read {}: {}", path.string(), elf_errmsg(-1)));
    return answer;
  };
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(checked(elf_memory(bytes.data(), bytes.size())),
                                                elf_end);
  GElf_Ehdr file;
  checked(gelf_getehdr(elf.get(), &file));

  for (Elf_Scn* next = elf_nextscn(elf.get(), nullptr); next != nullptr;
       next = elf_nextscn(elf.get(), next)) {
    GElf_Shdr header;
    checked(gelf_getshdr(next, &header));
    sections.push_back({checked(elf_strptr(elf.get(), file.e_shstrndx, header.sh_name)),
                        header.sh_addr, header.sh_offset, header.sh_size,
                        (header.sh_flags & SHF_ALLOC) != 0 && header.sh_type != SHT_NOBITS});
    if (header.sh_type != SHT_SYMTAB) continue;

    Elf_Data* table = checked(elf_getdata(next, nullptr));
    GElf_Sym symbol;
    for (int i = 1; gelf_getsym(table, i, &symbol) != nullptr; ++i) {
      const char* name = checked(elf_strptr(elf.get(), header.sh_link, symbol.st_name));
      symbols.push_back({{name, std::strcspn(name, "@")},
                         symbol.st_value,
                         symbol.st_size,
                         static_cast<unsigned>(GELF_ST_TYPE(symbol.st_info)),
                         symbol.st_shndx == SHN_UNDEF});
    }
  }
}

ElfFile::Section ElfFile::section(std::string_view name) const {
  const auto found = std::ranges::find(sections, name, &Section::name);
  return found != sections.end() ? *found : Section{};
}

std::string ElfFile::code_hash() const {
  std::string loaded;
  for (const Section& next : sections) {
    if (next.loaded && next.name != ".note.gnu.build-id")
      loaded += bytes.substr(next.offset, next.size);
  }
  return sha256(loaded);
}

}  // namespace kinghunt
