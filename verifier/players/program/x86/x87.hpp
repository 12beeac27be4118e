// The program's x87 unit, for long double. It goes into the processor only once the program has
// used it, as that is slow.
#pragma once

#include <array>
#include <cstdint>

namespace kinghunt::x86 {

class X87 {
 public:
  // An empty stack.
  void reset(std::uint16_t control_word, std::uint16_t status_word) {
    image_.control = control_word;
    image_.status = status_word;
    image_.tags = ALL_EMPTY;
  }
  [[nodiscard]] std::uint16_t control() const { return static_cast<std::uint16_t>(image_.control); }
  [[nodiscard]] std::uint16_t status() const { return static_cast<std::uint16_t>(image_.status); }
  [[nodiscard]] bool is_empty() const { return (image_.tags & ALL_EMPTY) == ALL_EMPTY; }

  void load() {
#ifdef __x86_64__
    if (in_use && !loaded_) asm volatile("frstor %0" : : "m"(image_));
#endif
    loaded_ = in_use;
  }
  // This leaves the processor's unit as a program starts with it.
  void unload() {
#ifdef __x86_64__
    if (loaded_) asm volatile("fnsave %0" : "=m"(image_));
#endif
    loaded_ = false;
  }

  bool in_use = false;

 private:
  static constexpr std::uint32_t ALL_EMPTY = 0xFFFF;

  struct {
    std::uint32_t control = 0x37F;
    std::uint32_t status = 0;
    std::uint32_t tags = ALL_EMPTY;
    std::array<std::uint8_t, 96> rest{};
  } image_;
  bool loaded_ = false;
};

}  // namespace kinghunt::x86
