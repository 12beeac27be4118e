// Memory straight from the kernel, for tables that are large and mostly untouched.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>

namespace kinghunt {

struct Unmap {
  std::size_t size;
  void operator()(std::byte* bytes) const { munmap(bytes, size); }
};

// Whole pages of zeros, which take no memory until they are written.
using Mapping = std::unique_ptr<std::byte, Unmap>;

inline Mapping map_pages(std::size_t size, int sharing = MAP_PRIVATE,
                         int protection = PROT_READ | PROT_WRITE) {
  void* bytes = mmap(nullptr, size, protection, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (bytes == MAP_FAILED) throw std::bad_alloc();
  return {static_cast<std::byte*>(bytes), Unmap{size}};
}

}  // namespace kinghunt
