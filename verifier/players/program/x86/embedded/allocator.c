// The allocator of a searched program. glibc's remembers the order of past calls, which keeps
// games apart. This one's state is only the set of blocks in use.
//
// The heap starts out unset, and free makes a block unset again, so that reading a fresh or a freed
// block is noticed. It does so by copying from the heap's last word, which nothing ever sets.
#include "allocator.h"

#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
  SMALLEST_SHIFT = 5,  // Small blocks have 32, 64, ... 1,024 bytes, each size in its own region.
  SIZES = 6,
  MAX_REGION_SHIFT = 25,
  LARGE_UNIT = 1 << (SMALLEST_SHIFT + SIZES - 1),
  MAX_LARGE_BLOCKS = 1 << 16
};

struct Span {
  char* begin;
  char* end;
};

struct Span kinghunt_heap;  // The verifier fills this in.

static struct {
  size_t first_open_word;  // All the words before it are full.
  uint64_t in_use[1 << (MAX_REGION_SHIFT - SMALLEST_SHIFT - 6)];
} regions[SIZES];

static size_t large_count;
static struct Span large_blocks[MAX_LARGE_BLOCKS];  // In order.

static _Noreturn void give_up(long call) {
  for (;;) __asm__ volatile("syscall" : : "a"(call));
}

// The regions take up to three eighths of the heap.
static int region_shift(void) {
  return 59 - __builtin_clzl((size_t)(kinghunt_heap.end - kinghunt_heap.begin));
}

static char* region_begin(size_t region) {
  return kinghunt_heap.begin + (region << region_shift());
}

static void* take_large(size_t size, size_t alignment) {
  char* const limit = kinghunt_heap.end - LARGE_UNIT;
  if (size > PTRDIFF_MAX) return errno = ENOMEM, NULL;
  size = (size + LARGE_UNIT) / LARGE_UNIT * LARGE_UNIT;
  char* begin = region_begin(SIZES);
  size_t index = 0;
  for (;; begin = large_blocks[index++].end) {
    begin += -(uintptr_t)begin % alignment;
    char* const next = index == large_count ? limit : large_blocks[index].begin;
    if (begin <= next && size <= (size_t)(next - begin)) break;
    if (index == large_count) give_up(KINGHUNT_HEAP_IS_FULL);
  }
  if (large_count == MAX_LARGE_BLOCKS) give_up(KINGHUNT_HEAP_IS_FULL);
  for (size_t later = large_count++; later > index; --later)
    large_blocks[later] = large_blocks[later - 1];
  large_blocks[index] = (struct Span){begin, begin + size};
  return begin;
}

void* malloc(size_t size) {
  size_t region = size <= 1 << SMALLEST_SHIFT ? 0 : 64 - SMALLEST_SHIFT - __builtin_clzl(size - 1);
  for (; region < SIZES; ++region) {
    const size_t shift = SMALLEST_SHIFT + region;
    size_t word = regions[region].first_open_word;
    if (word << (shift + 6) >> region_shift() != 0) continue;
    uint64_t* const in_use = regions[region].in_use;
    const size_t block = 64 * word + __builtin_ctzl(~in_use[word]);
    in_use[word] |= in_use[word] + 1;
    if (in_use[word] == UINT64_MAX) {
      do ++word;
      while (word << (shift + 6) >> region_shift() == 0 && in_use[word] == UINT64_MAX);
      regions[region].first_open_word = word;
    }
    return region_begin(region) + (block << shift);
  }
  return take_large(size, 1);
}

static size_t region_of(const char* block) {
  return (size_t)(block - kinghunt_heap.begin) >> region_shift();
}

static size_t large_index(const char* block) {
  for (size_t index = large_count; index-- > 0;) {
    if (large_blocks[index].begin == block) return index;
  }
  give_up(KINGHUNT_BAD_FREE);
}

size_t malloc_usable_size(void* block) {
  if (block == NULL) return 0;
  if (region_of(block) < SIZES) return (size_t)1 << (SMALLEST_SHIFT + region_of(block));
  return (size_t)(large_blocks[large_index(block)].end - (char*)block);
}

void free(void* block) {
  if (block == NULL) return;
  const size_t size = malloc_usable_size(block);
  const size_t region = region_of(block);
  if (region < SIZES) {
    const size_t offset = (size_t)((char*)block - region_begin(region));
    const size_t number = offset >> (SMALLEST_SHIFT + region);
    uint64_t* const word = &regions[region].in_use[number / 64];
    if ((offset & (size - 1)) != 0 || (*word >> number % 64 & 1) == 0) give_up(KINGHUNT_BAD_FREE);
    *word ^= (uint64_t)1 << number % 64;
    if (number / 64 < regions[region].first_open_word)
      regions[region].first_open_word = number / 64;
  } else {
    for (size_t index = large_index(block) + 1; index < large_count; ++index)
      large_blocks[index - 1] = large_blocks[index];
    --large_count;
  }
  typedef char Piece __attribute__((vector_size(16), may_alias));
  const Piece unset = *(volatile Piece*)(kinghunt_heap.end - sizeof(Piece));
  for (size_t i = 0; i < size / sizeof(Piece); ++i) ((volatile Piece*)block)[i] = unset;
}

void* calloc(size_t count, size_t size) {
  if (__builtin_mul_overflow(count, size, &size)) return errno = ENOMEM, NULL;
  void* const block = malloc(size);
  return block == NULL ? NULL : memset(block, 0, size);
}

void* realloc(void* block, size_t size) {
  if (block == NULL) return malloc(size);
  if (size == 0) return free(block), NULL;
  void* const moved = malloc(size);
  if (moved == NULL) return NULL;
  const size_t old_size = malloc_usable_size(block);
  memcpy(moved, block, size < old_size ? size : old_size);
  free(block);
  return moved;
}

void* memalign(size_t alignment, size_t size) {
  // A small block is aligned to its size.
  return alignment <= LARGE_UNIT && size <= LARGE_UNIT ? malloc(size < alignment ? alignment : size)
                                                       : take_large(size, alignment);
}

void* aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

int posix_memalign(void** block, size_t alignment, size_t size) {
  *block = memalign(alignment, size);
  return *block == NULL ? ENOMEM : 0;
}
