// Whole files in and out, their hashes, and file descriptors.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "verifier/system/errors.hpp"

namespace kinghunt {

// Both throw SystemError with the path and the cause.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = 64 << 20);
// Readers see the old content or the new, never a part.
void replace_file(const std::filesystem::path& path, std::string_view content);

// False if either does not exist.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

std::string sha256(std::string_view bytes);

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept { std::swap(fd_, other.fd_); }
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return fd_; }

 private:
  int fd_ = -1;
};

}  // namespace kinghunt
