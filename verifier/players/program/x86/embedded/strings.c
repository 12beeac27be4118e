// glibc's string functions load whole vectors, and so read beyond the end of a string. That would
// count as a use of whatever lies there. The linker sends every call to these instead, which read
// only the bytes that the C standard has them read. searchable.cpp finds the names in this file.
#include <stddef.h>
#include <wchar.h>

typedef unsigned char Byte;

size_t __wrap_strnlen(const char* text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length] != 0) ++length;
  return length;
}

size_t __wrap_strlen(const char* text) {
  const char* end = text;
  while (*end != 0) ++end;
  return (size_t)(end - text);
}

size_t __wrap_wcslen(const wchar_t* text) {
  size_t length = 0;
  while (text[length] != 0) ++length;
  return length;
}

const void* __wrap_memchr(const Byte* bytes, int wanted, size_t size) {
  for (; size != 0; --size, ++bytes) {
    if (*bytes == (Byte)wanted) return bytes;
  }
  return NULL;
}

const void* __wrap_rawmemchr(const Byte* bytes, int wanted) {
  while (*bytes != (Byte)wanted) ++bytes;
  return bytes;
}

const void* __wrap_memrchr(const Byte* bytes, int wanted, size_t size) {
  while (size-- != 0) {
    if (bytes[size] == (Byte)wanted) return bytes + size;
  }
  return NULL;
}

const char* __wrap_strchrnul(const char* text, int wanted) {
  while (*text != 0 && *text != (char)wanted) ++text;
  return text;
}

const char* __wrap_strchr(const char* text, int wanted) {
  text = __wrap_strchrnul(text, wanted);
  return *text == (char)wanted ? text : NULL;
}

const char* __wrap_strrchr(const char* text, int wanted) {
  return __wrap_memrchr((const Byte*)text, wanted, __wrap_strlen(text) + 1);
}

int __wrap_memcmp(const Byte* a, const Byte* b, size_t size) {
  // The standard has all the bytes read. Short strings get the benefit of the doubt.
  typedef unsigned long Word __attribute__((aligned(1), may_alias));
  size_t i = 0;
  while (size >= 256 && size - i >= sizeof(Word) && *(const Word*)(a + i) == *(const Word*)(b + i))
    i += sizeof(Word);
  for (; i < size; ++i) {
    if (a[i] != b[i]) return a[i] - b[i];
  }
  return 0;
}

int __wrap_strncmp(const Byte* a, const Byte* b, size_t limit) {
  for (size_t i = 0; i < limit; ++i) {
    if (a[i] != b[i] || a[i] == 0) return a[i] - b[i];
  }
  return 0;
}

int __wrap_strcmp(const Byte* a, const Byte* b) { return __wrap_strncmp(a, b, (size_t)-1); }

char* __wrap_stpcpy(char* to, const char* from) {
  while ((*to = *from++) != 0) ++to;
  return to;
}

char* __wrap_strcpy(char* to, const char* from) {
  __wrap_stpcpy(to, from);
  return to;
}

char* __wrap_strncpy(char* to, const char* from, size_t size) {
  for (size_t i = 0; i < size; ++i) to[i] = (char)(*from != 0 ? *from++ : 0);
  return to;
}

char* __wrap_strcat(char* to, const char* from) {
  __wrap_stpcpy(to + __wrap_strlen(to), from);
  return to;
}

char* __wrap_strncat(char* to, const char* from, size_t limit) {
  char* end = to + __wrap_strlen(to);
  for (; limit != 0 && *from != 0; --limit) *end++ = *from++;
  *end = 0;
  return to;
}

size_t __wrap_strspn(const char* text, const char* set) {
  size_t length = 0;
  while (text[length] != 0 && __wrap_strchr(set, text[length]) != NULL) ++length;
  return length;
}

size_t __wrap_strcspn(const char* text, const char* set) {
  size_t length = 0;
  while (__wrap_strchr(set, text[length]) == NULL) ++length;
  return length;
}

const char* __wrap_strstr(const Byte* text, const char* part) {
  const size_t length = __wrap_strlen(part);
  for (; __wrap_strncmp(text, (const Byte*)part, length) != 0; ++text) {
    if (*text == 0) return NULL;
  }
  return (const char*)text;
}

// The libraries' own look-ups, as for LANG, find nothing. The machine refuses the program's.
const char* __wrap_getenv(const char* name) {
  (void)name;
  return NULL;
}

// glibc's own names for some of them.
extern __typeof(__wrap_strnlen) __wrap___strnlen __attribute__((alias("__wrap_strnlen")));
extern __typeof(__wrap_wcslen) __wrap___wcslen __attribute__((alias("__wrap_wcslen")));
extern __typeof(__wrap_rawmemchr) __wrap___rawmemchr __attribute__((alias("__wrap_rawmemchr")));
extern __typeof(__wrap_memrchr) __wrap___memrchr __attribute__((alias("__wrap_memrchr")));
extern __typeof(__wrap_strchrnul) __wrap___strchrnul __attribute__((alias("__wrap_strchrnul")));
extern __typeof(__wrap_stpcpy) __wrap___stpcpy __attribute__((alias("__wrap_stpcpy")));
extern __typeof(__wrap_memcmp) __wrap_bcmp __attribute__((alias("__wrap_memcmp")));
extern __typeof(__wrap_memcmp) __wrap___memcmpeq __attribute__((alias("__wrap_memcmp")));
