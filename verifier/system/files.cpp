#include "verifier/system/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view verb, const fs::path& path, std::string_view cause) {
  throw SystemError(fmt::format("cannot {} {}: {}", verb, path.string(), cause));
}

bool write_all(int fd, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = write(fd, content.data(), content.size());
    if (written < 0) return false;
    content.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0) fail("read", path, std::strerror(errno));
  std::string content;
  std::array<char, 1 << 16> block{};
  while (const ssize_t size = read(file.get(), block.data(), block.size())) {
    if (size < 0) fail("read", path, std::strerror(errno));
    content.append(block.data(), static_cast<std::size_t>(size));
    if (content.size() > max_bytes)
      fail("read", path, fmt::format("it is over {} bytes", max_bytes));
  }
  return content;
}

void replace_file(const fs::path& path, std::string_view content) {
  const fs::path draft =
      path.parent_path() / fmt::format(".{}.{}.tmp", path.filename().string(), getpid());
  unlink(draft.c_str());
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.get() < 0 || !write_all(file.get(), content) ||
      rename(draft.c_str(), path.c_str()) != 0) {
    const std::string cause = std::strerror(errno);
    unlink(draft.c_str());
    fail("write", path, cause);
  }
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace kinghunt
