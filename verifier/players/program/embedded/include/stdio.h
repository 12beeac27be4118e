/* Found before the system's <stdio.h>. A variable whose address goes to scanf must stay in memory
   for good, so a copy of the start would keep all games apart. Here a scanf of plain integers gets
   them by value instead, and the compiler is free to drop the variables. */
#include_next <stdio.h>

#if !defined KINGHUNT_STDIO_H && (!defined __cplusplus || __cplusplus >= 201103L)
#define KINGHUNT_STDIO_H

/* Reads from one to eight integers. A count of 0 ends the proof. */
const signed char* __kinghunt_read_stdin(unsigned __count) __asm__("kinghunt_read_stdin");

#define __KINGHUNT_ONLY(format, letters)                            \
  (__builtin_strspn(format, letters) == __builtin_strlen(format) && \
   __builtin_strlen(format) != 0 && (format)[__builtin_strlen(format) - 1] == 'd')
#define __KINGHUNT_SIZE(format)                                              \
  (__KINGHUNT_ONLY(format, "%d ")                                       ? 4U \
   : __KINGHUNT_ONLY(format, "%ld ") && !__builtin_strstr(format, "%d") ? 8U \
                                                                        : 0U)
#define __KINGHUNT_IS_PLAIN(format) \
  (__builtin_constant_p(__KINGHUNT_SIZE(format)) && __KINGHUNT_SIZE(format) != 0)
#define __KINGHUNT_INLINE static __inline__ __attribute__((__always_inline__))

/* Whether a plain format is so many whole conversions. The compiler works it out. */
__KINGHUNT_INLINE int __kinghunt_fits(const char* __format, unsigned __count) {
  const unsigned long __length = __builtin_strlen(__format);
  unsigned long __i;
  int __whole = 1, __open = 0;
#pragma GCC unroll 64
  for (__i = 0; __i < __length; ++__i) {
    const char __c = __format[__i];
    __whole &= __open == (__c == 'l' || __c == 'd');
    __open = __c == '%' || __c == 'l';
    __count -= __c == 'd';
  }
  return __whole && __count == 0;
}

__KINGHUNT_INLINE void __kinghunt_assign(void* __target, unsigned __size, long __wide) {
  const int __narrow = (int)__wide;
  if (__size == 4) __builtin_memcpy(__target, &__narrow, 4);
  if (__size == 8) __builtin_memcpy(__target, &__wide, 8);
}

/* The targets are about to be set, so their old values are forgotten before the wait. */
__KINGHUNT_INLINE int __kinghunt_scan(void* const* __targets, unsigned __count, unsigned __size,
                                      int __fits) {
  const signed char* __numbers;
  unsigned __i;
#pragma GCC unroll 16
  for (__i = 0; __i < __count; ++__i) __kinghunt_assign(__targets[__i], __size, 0);
  __numbers = __kinghunt_read_stdin(__fits && __count <= 8 ? __count : 0);
#pragma GCC unroll 16
  for (__i = 0; __i < __count; ++__i) __kinghunt_assign(__targets[__i], __size, __numbers[__i]);
  return (int)__count;
}

#define __KINGHUNT_SCAN(format, ...)                                                              \
  __extension__({                                                                                 \
    void* const __all[] = {0, __VA_ARGS__};                                                       \
    const unsigned __many = sizeof __all / sizeof(void*) - 1;                                     \
    __kinghunt_scan(__all + 1, __many, __KINGHUNT_SIZE(format), __kinghunt_fits(format, __many)); \
  })

#ifdef __cplusplus
extern "C++" template <class... _Target>
inline __attribute__((__always_inline__)) int scanf(const char* __format, _Target*... __targets) {
  if (__KINGHUNT_IS_PLAIN(__format)) return __KINGHUNT_SCAN(__format, __targets...);
  return static_cast<int (*)(const char*, ...)>(scanf)(__format, __targets...);
}
#else
#define scanf(format, ...)                                            \
  (__KINGHUNT_IS_PLAIN(format) ? __KINGHUNT_SCAN(format, __VA_ARGS__) \
                               : (scanf)(format, ##__VA_ARGS__))
#endif

#endif
