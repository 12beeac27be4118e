#include "verifier/players/strategy/heap.hpp"

#include <bit>
#include <cstdlib>
#include <utility>

namespace kinghunt {
namespace {

struct alignas(std::max_align_t) Header {
  std::size_t size;
  void* next_free;  // The block itself while it is in use.
};

Header& header_of(const void* block) {
  return *(static_cast<Header*>(const_cast<void*>(block)) - 1);
}

}  // namespace

void* Heap::allocate(std::size_t size) {
  if (size > CAPACITY) return nullptr;
  size = std::bit_ceil(std::max(size, sizeof(Header)));
  void*& list = free_by_size_[static_cast<std::size_t>(std::countr_zero(size))];
  if (list == nullptr) {
    if (used_ + sizeof(Header) + size > CAPACITY) return nullptr;
    try {
      if (!pages_) pages_ = map_pages(CAPACITY);
    } catch (const std::bad_alloc&) {
      refused_ = true;
      return nullptr;
    }
    list = new (pages_.get() + used_) Header{size, nullptr} + 1;
    used_ += sizeof(Header) + size;
  }
  ++blocks_;
  void* block = list;
  list = std::exchange(header_of(block).next_free, block);
  return block;
}

void Heap::release(void* block) {
  if (block == nullptr) return;
  Header& header = header_of(block);
  if (header.next_free != block) std::abort();  // Freed twice, or never allocated.
  header.next_free = std::exchange(
      free_by_size_.at(static_cast<std::size_t>(std::countr_zero(header.size))), block);
  --blocks_;
}

std::size_t Heap::size_of(const void* block) { return header_of(block).size; }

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
void operator delete(void* block) noexcept {
  Heap::active != nullptr ? Heap::active->release(block) : std::free(block);
}
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new[](std::size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, tag);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { operator delete(block); }
