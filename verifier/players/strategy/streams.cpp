#include "verifier/players/strategy/streams.hpp"

#include <cstring>

namespace kinghunt {
namespace {

class Discard : public std::streambuf {
  int_type overflow(int_type c) override { return traits_type::not_eof(c); }
  std::streamsize xsputn(const char* /*text*/, std::streamsize size) override { return size; }
};

Discard discard;
std::recursive_mutex streams_mutex;

}  // namespace

extern "C" {
std::ostream __wrap__ZSt4cout(&discard);
std::ostream __wrap__ZSt4cerr(&discard);
std::ostream __wrap__ZSt4clog(&discard);
}

namespace {

const std::array<std::ostream*, 3> STREAMS = {&__wrap__ZSt4cout, &__wrap__ZSt4cerr,
                                              &__wrap__ZSt4clog};

}  // namespace

StreamState StreamState::initial() {
  static const StreamState state = [] {
    __wrap__ZSt4cerr.setf(std::ios::unitbuf);
    __wrap__ZSt4cerr.tie(&__wrap__ZSt4cout);
    for (std::ostream* stream : STREAMS) stream->fill(' ');  // Or its first use would set it.
    return current();
  }();
  return state;
}

// Bytes, since they cover every member, and there is no other way to compare two streams.
StreamState StreamState::current() {
  StreamState state;
  for (std::size_t i = 0; i < STREAMS.size(); ++i) {
    std::memcpy(state.bytes_[i].data(), static_cast<const void*>(STREAMS[i]), sizeof(std::ostream));
  }
  return state;
}

std::unique_lock<std::recursive_mutex> StreamState::install() const {
  std::unique_lock lock(streams_mutex);
  for (std::size_t i = 0; i < STREAMS.size(); ++i) {
    std::memcpy(static_cast<void*>(STREAMS[i]), bytes_[i].data(), sizeof(std::ostream));
  }
  return lock;
}

}  // namespace kinghunt
