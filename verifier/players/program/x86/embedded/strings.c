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

// As in the C locale, which is the only one.
static int lower_case(Byte letter) {
  return letter >= 'A' && letter <= 'Z' ? letter | ' ' : letter;
}

int __wrap_strncasecmp(const Byte* a, const Byte* b, size_t limit) {
  for (size_t i = 0; i < limit; ++i) {
    const int difference = lower_case(a[i]) - lower_case(b[i]);
    if (difference != 0 || a[i] == 0) return difference;
  }
  return 0;
}

int __wrap_strcasecmp(const Byte* a, const Byte* b) { return __wrap_strncasecmp(a, b, (size_t)-1); }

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

char* __wrap_stpncpy(char* to, const char* from, size_t size) {
  return __wrap_strncpy(to, from, size) + __wrap_strnlen(from, size);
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

const char* __wrap_strpbrk(const char* text, const char* set) {
  text += __wrap_strcspn(text, set);
  return *text != 0 ? text : NULL;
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

// glibc's other names for some of them. Those that end in _l also take a locale.
#define ALIAS(name, function) extern __typeof(function)(name) __attribute__((alias(#function)))
ALIAS(__wrap___strnlen, __wrap_strnlen);
ALIAS(__wrap___wcslen, __wrap_wcslen);
ALIAS(__wrap___rawmemchr, __wrap_rawmemchr);
ALIAS(__wrap___memrchr, __wrap_memrchr);
ALIAS(__wrap___strchrnul, __wrap_strchrnul);
ALIAS(__wrap_index, __wrap_strchr);
ALIAS(__wrap_rindex, __wrap_strrchr);
ALIAS(__wrap_bcmp, __wrap_memcmp);
ALIAS(__wrap___memcmpeq, __wrap_memcmp);
ALIAS(__wrap___strcasecmp, __wrap_strcasecmp);
ALIAS(__wrap___strcasecmp_l, __wrap_strcasecmp);
ALIAS(__wrap___strncasecmp, __wrap_strncasecmp);
ALIAS(__wrap___strncasecmp_l, __wrap_strncasecmp);
ALIAS(__wrap___stpcpy, __wrap_stpcpy);
ALIAS(__wrap___stpncpy, __wrap_stpncpy);
