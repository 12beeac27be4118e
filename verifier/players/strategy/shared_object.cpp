#include "verifier/players/strategy/shared_object.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include <algorithm>
#include <cstring>

#include "verifier/system/files.hpp"
#include "verifier/toolchain/cache.hpp"

namespace kinghunt {
namespace {

// The file, with its lists of constructors and destructors marked as empty.
std::string without_constructors(const ElfFile& file) {
  std::string bytes = file.bytes;
  const ElfFile::Section dynamic = file.section(".dynamic");
  ElfW(Dyn) entry;
  for (std::size_t at = dynamic.offset; at < dynamic.offset + dynamic.size; at += sizeof entry) {
    std::memcpy(&entry, &bytes[at], sizeof entry);
    if (entry.d_tag == DT_INIT_ARRAYSZ || entry.d_tag == DT_FINI_ARRAYSZ) entry.d_un.d_val = 0;
    std::memcpy(&bytes[at], &entry, sizeof entry);
  }
  return bytes;
}

}  // namespace

SharedObject::SharedObject(const ElfFile& file) : handle_(nullptr, dlclose) {
  const ScratchFolder scratch;
  const std::filesystem::path copy = scratch.path() / "library.so";
  replace_file(copy, without_constructors(file));
  handle_.reset(dlopen(copy.c_str(), RTLD_NOW));
  link_map* map = nullptr;
  if (!handle_ || dlinfo(handle_.get(), RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) {
    throw SystemError(fmt::format("cannot load the compiled strategy: {}", dlerror()));
  }
  base_ = map->l_addr;
  const ElfFile::Section list = file.section(".init_array");
  constructors_ = {reinterpret_cast<void (**)()>(base_ + list.address), list.size / sizeof(void*)};
}

void SharedObject::run_constructors() const {
  for (void (*const constructor)() : constructors_) constructor();
}

const void* SharedObject::find(const char* symbol) const { return dlsym(handle_.get(), symbol); }

std::span<std::byte> SharedObject::writable_bytes() const {
  struct Search {
    std::uintptr_t base;
    std::uintptr_t first = UINTPTR_MAX;
    std::uintptr_t end = 0;
  } search{base_};
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* erased) {
        Search& found = *static_cast<Search*>(erased);
        for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
          if (object->dlpi_addr != found.base || segment.p_type != PT_LOAD ||
              (segment.p_flags & PF_W) == 0)
            continue;
          found.first = std::min(found.first, found.base + segment.p_vaddr);
          found.end = std::max(found.end, found.base + segment.p_vaddr + segment.p_memsz);
        }
        return 0;
      },
      &search);
  return {reinterpret_cast<std::byte*>(search.first), search.end - search.first};
}

}  // namespace kinghunt
