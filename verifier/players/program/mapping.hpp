#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace kinghunt {

inline constexpr std::size_t PAGE_BYTES = 4096;

// Zeroed address space that takes memory only where it is written.
class Mapping {
 public:
  explicit Mapping(std::size_t size, int protection = PROT_READ | PROT_WRITE)
      : size_(size),
        begin_(
            mmap(nullptr, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (begin_ == MAP_FAILED) throw std::bad_alloc();
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { munmap(begin_, size_); }

  [[nodiscard]] char* begin() const { return static_cast<char*>(begin_); }

 private:
  std::size_t size_;
  void* begin_;
};

}  // namespace kinghunt
