// A private copy of a shared object, loaded into this process without running any of its code.
// If the loader ran the constructors, one that crashed or hung would leave the loader locked.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "verifier/toolchain/elf.hpp"

namespace kinghunt {

class SharedObject {
 public:
  // Throws SystemError.
  explicit SharedObject(const ElfFile& file);

  void run_constructors() const;

  [[nodiscard]] const void* find(const char* symbol) const;
  [[nodiscard]] std::uintptr_t base() const { return base_; }
  // Its global and static variables.
  [[nodiscard]] std::span<std::byte> writable_bytes() const;

 private:
  std::unique_ptr<void, int (*)(void*)> handle_;
  std::uintptr_t base_ = 0;
  std::span<void (*)()> constructors_;
};

}  // namespace kinghunt
