#include "verifier/players/strategy/heap.hpp"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "verifier/system/errors.hpp"

namespace kinghunt {
namespace {

constexpr std::size_t ABSURD_SIZE = std::size_t{1} << 32;  // No judge grants this much.

struct alignas(std::max_align_t) Header {
  std::size_t size;
  void* next_free;  // The block itself while it is in use.
};

Header& header_of(const void* block) {
  return *(static_cast<Header*>(const_cast<void*>(block)) - 1);
}

}  // namespace

void* Heap::allocate(std::size_t wanted) {
  if (wanted > ABSURD_SIZE) return nullptr;
  const std::size_t size = std::bit_ceil(std::max(wanted, sizeof(Header)));
  void*& list = free_by_size_[static_cast<std::size_t>(std::countr_zero(size))];
  if (list == nullptr) {
    if (const std::size_t needed = used_ + sizeof(Header) + size;
        needed > std::min(limit_, CAPACITY)) {
      shortage_ = needed > CAPACITY ? Shortage::HEAP : Shortage::LIMIT;
      return nullptr;
    }
    try {
      if (!pages_) pages_ = map_pages(CAPACITY);
    } catch (const std::bad_alloc&) {
      shortage_ = Shortage::MACHINE;
      return nullptr;
    }
    list = new (pages_.get() + used_) Header{size, nullptr} + 1;
    used_ += sizeof(Header) + size;
  }
  ++blocks_;
  void* block = list;
  list = std::exchange(header_of(block).next_free, block);
  return std::memset(block, 0, wanted);
}

void Heap::release(void* block) {
  if (block == nullptr) return;
  Header& header = header_of(block);
  if (header.next_free != block) std::abort();  // Freed twice, or never allocated.
  // A read after this then finds nonsense, as it may at the judge.
  std::memset(block, 0xFE, std::min<std::size_t>(header.size, 256));
  header.next_free = std::exchange(
      free_by_size_.at(static_cast<std::size_t>(std::countr_zero(header.size))), block);
  --blocks_;
}

void Heap::throw_shortage() const {
  if (shortage_ == Shortage::MACHINE) throw std::bad_alloc();
  if (shortage_ == Shortage::LIMIT)
    throw Stopped("the strategy's tables on the heap do not fit within the memory limit");
  throw Unprovable(
      "the strategy needs more heap memory than the verifier gives it: 256 MiB, with each block "
      "rounded up to a power of two");
}

void Heap::clear() {
  used_ = blocks_ = 0;
  free_by_size_ = {};
}

}  // namespace kinghunt

// Replaced for the whole process, since the C++ library allocates on a strategy's behalf too.
using kinghunt::Heap;

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return Heap::active != nullptr ? Heap::active->allocate(size) : std::malloc(size);
}
void* operator new(std::size_t size) {
  if (void* block = operator new(size, std::nothrow)) return block;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
  Heap::active != nullptr ? Heap::active->release(block) : std::free(block);
}
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new[](std::size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, tag);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { operator delete(block); }
