/* Found before the system's <stdio.h>. A variable whose address goes to scanf must stay in memory
   for good, so a copy of the start would keep all games apart. Here a scanf of plain integers gets
   them by value instead, and the compiler is free to drop the variables. */
#include_next <stdio.h>

#if !defined KINGHUNT_STDIO_H && (!defined __cplusplus || __cplusplus >= 201103L)
#define KINGHUNT_STDIO_H

/* Reads exactly so many integers of one size, or else ends the proof. */
const long* __kinghunt_scanf(const char*, unsigned, unsigned) __asm__("kinghunt_scanf");

#define __KINGHUNT_ONLY(format, letters) \
  (__builtin_strspn(format, letters) == __builtin_strlen(format))
#define __KINGHUNT_SIZE(format)                                              \
  (__KINGHUNT_ONLY(format, "%d ")                                       ? 4U \
   : __KINGHUNT_ONLY(format, "%ld ") && !__builtin_strstr(format, "%d") ? 8U \
                                                                        : 0U)
#define __KINGHUNT_IS_PLAIN(format) \
  (__builtin_constant_p(__KINGHUNT_SIZE(format)) && __KINGHUNT_SIZE(format) != 0)

static __inline__ __attribute__((__always_inline__)) void __kinghunt_assign(void* const* __targets,
                                                                            unsigned __count,
                                                                            unsigned __size,
                                                                            const long* __values) {
  unsigned __i;
#pragma GCC unroll 16
  for (__i = 0; __i < __count; ++__i) {
    const long __wide = __values ? __values[__i] : 0;
    const int __narrow = (int)__wide;
    if (__size == 4) __builtin_memcpy(__targets[__i], &__narrow, 4);
    if (__size == 8) __builtin_memcpy(__targets[__i], &__wide, 8);
  }
}

/* The targets are about to be set, so their old values are forgotten before the wait. */
#define __KINGHUNT_SCAN(format, ...)                                                \
  __extension__({                                                                   \
    void* const __all[] = {0, __VA_ARGS__};                                         \
    const unsigned __many = sizeof __all / sizeof(void*) - 1;                       \
    __kinghunt_assign(__all + 1, __many, __KINGHUNT_SIZE(format), 0);               \
    const long* __read = __kinghunt_scanf(format, __many, __KINGHUNT_SIZE(format)); \
    if (!__read) __builtin_unreachable();                                           \
    __kinghunt_assign(__all + 1, __many, __KINGHUNT_SIZE(format), __read);          \
    (int)__many;                                                                    \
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
