// An allocator that forgets its history: free memory is zero, and at each read the free lists
// depend only on which blocks are free.
#include "runtime.hpp"

namespace kinghunt {
namespace runtime {

bool heap_is_tidy;

namespace {

struct Block {
  unsigned order;  // The block holds 2^order bytes after this header.
  unsigned used;   // The bytes that were asked for, or FREE.
  Block* next_free;

  char* bytes() { return reinterpret_cast<char*>(this + 1); }
  Block* following() { return reinterpret_cast<Block*>(bytes() + (std::size_t{1} << order)); }
};

constexpr unsigned FREE = ~0U;
constexpr unsigned MIN_ORDER = 4;
constexpr unsigned ORDERS = 31;

Block* top;
Block* floor;  // The top at the first read. What lies below is not reused after that.

Block** free_lists;  // In the heap, which many programs never write.

Block* block_of(void* bytes) { return static_cast<Block*>(bytes) - 1; }

void place_free_lists(void* at) {
  free_lists = static_cast<Block**>(at);
  top = reinterpret_cast<Block*>(free_lists + ORDERS + ORDERS % 2);
}

void open_heap() {
  if (top == nullptr) place_free_lists(mailbox->heap_begin);
}

void release(void* bytes) {
  if (bytes == nullptr) return;
  Block* const block = block_of(bytes);
  if (block->used == FREE || block->order < MIN_ORDER || block->order >= ORDERS) {
    escape("frees memory that it does not hold");
  }
  std::memset(bytes, 0, block->used);
  block->used = FREE;
  if (block < floor) return;
  block->next_free = free_lists[block->order];
  free_lists[block->order] = block;
  heap_is_tidy = false;
}

}  // namespace

void tidy_heap() {
  open_heap();
  if (floor == nullptr) {
    place_free_lists(top);  // On the page that moves will write anyway.
    floor = top;
  }
  std::memset(free_lists, 0, ORDERS * sizeof(void*));
  heap_is_tidy = true;

  Block* end = floor;
  for (Block* block = floor; block != top; block = block->following()) {
    if (block->used != FREE) end = block->following();
  }
  for (Block* block = floor; block != top;) {
    Block* const following = block->following();
    if (block >= end) {
      *block = {};
    } else if (block->used == FREE) {
      block->next_free = free_lists[block->order];
      free_lists[block->order] = block;
    }
    block = following;
  }
  top = end;
}

void* allocate(std::size_t size) {
  open_heap();
  unsigned order = MIN_ORDER;
  while (order < ORDERS - 1 && (std::size_t{1} << order) < size) ++order;

  Block* block = free_lists[order];
  if (block != nullptr) {
    free_lists[order] = block->next_free;
  } else {
    const auto room = static_cast<std::size_t>(mailbox->heap_end - top->bytes());
    if (size >= room || (std::size_t{1} << order) >= room) escape("asks for too much memory");
    block = top;
    block->order = order;
    top = block->following();
  }
  *block = {order, static_cast<unsigned>(size), nullptr};
  return block->bytes();
}

// Real memory is often zero only by luck, so a program that counts on it must not be proved.
// Large blocks come fresh from the system, and are zero there too.
PROVIDE(void*, malloc, std::size_t size) {
  constexpr std::size_t LARGE = 128 << 10;
  return std::memset(allocate(size), 0xFE, size < LARGE ? size : 0);
}

PROVIDE(void, free, void* bytes) { release(bytes); }

PROVIDE(void*, calloc, std::size_t count, std::size_t each) {
  std::size_t size = 0;
  if (__builtin_mul_overflow(count, each, &size)) return nullptr;
  return std::memset(allocate(size), 0, size);
}

PROVIDE(void*, realloc, void* old, std::size_t size) {
  if (old == nullptr) return provided_malloc(size);
  void* const moved = size == 0 ? nullptr : provided_malloc(size);
  const std::size_t used = block_of(old)->used;
  if (moved != nullptr) std::memcpy(moved, old, used < size ? used : size);
  release(old);
  return moved;
}

}  // namespace runtime
}  // namespace kinghunt
