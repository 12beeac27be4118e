#include "verifier/verdict/checkpoint.hpp"

#include <fmt/format.h>

#include "verifier/system/files.hpp"

namespace kinghunt {
namespace {

constexpr std::size_t MAX_BYTES = std::size_t{1} << 30;
constexpr std::size_t SEAL_BYTES = 64;

// Only the verifier that wrote a checkpoint reads it, so plain bytes will do.
struct ByteWriter {
  template <class T>
  void operator()(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <class T>
  void operator()(const std::vector<T>& values) {
    (*this)(values.size());
    for (const T& value : values) (*this)(value);
  }

  std::string bytes;
};

struct ByteReader {
  template <class T>
  void operator()(T& value) {
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&value), sizeof value));
  }
  template <class T>
  void operator()(std::vector<T>& values) {
    std::size_t size = 0;
    (*this)(size);
    values.resize(size);
    for (T& value : values) (*this)(value);
  }

  std::string_view bytes;
};

}  // namespace

Checkpoint::Checkpoint(std::filesystem::path file, const std::filesystem::path& executable,
                       const Settings& settings)
    : file_(std::move(file)), radius_(settings.radius) {
  const Shard shard = settings.shard.value_or(Shard{});
  job_ = fmt::format("{} {} {} {} {} {}/{}\n", sha256(read_file("/proc/self/exe", MAX_BYTES)),
                     sha256(read_file(executable, MAX_BYTES)), settings.radius, settings.max_moves,
                     settings.counts_all, shard.index, shard.count);
}

void Checkpoint::save(const Bookmark& bookmark, ReachedCode& reached) const {
  ByteWriter write;
  write(bookmark.chunks_done);
  write(bookmark.shells.size());
  for (Ledger ledger : bookmark.shells) ledger.transfer(write);
  const std::set<x86::Range> blocks = reached.blocks();
  write(std::vector(blocks.begin(), blocks.end()));
  replace_file(file_, sha256(job_ + write.bytes) + write.bytes);
}

bool Checkpoint::load(Bookmark& bookmark, ReachedCode& reached) const {
  if (!std::filesystem::is_regular_file(file_)) return false;
  const std::string content = read_file(file_, MAX_BYTES);
  const std::string bytes = content.substr(std::min(SEAL_BYTES, content.size()));
  if (!content.starts_with(sha256(job_ + bytes))) return false;
  ByteReader read{bytes};
  std::size_t shells = 0;
  read(bookmark.chunks_done);
  read(shells);
  bookmark.shells.assign(shells, Ledger(radius_));
  for (Ledger& ledger : bookmark.shells) ledger.transfer(read);
  std::vector<x86::Range> blocks;
  read(blocks);
  for (const x86::Range block : blocks) reached.add_block(block);
  return true;
}

}  // namespace kinghunt
