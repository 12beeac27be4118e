// Found before libstdc++'s own. As in our <stdio.h>, integers come from cin by value.
#ifndef KINGHUNT_ISTREAM_TCC
#define KINGHUNT_ISTREAM_TCC

// Reads an integer from cin, or else ends the proof.
long __kinghunt_read_cin() __asm__("kinghunt_read_cin");
std::istream& __kinghunt_extract(std::istream&, int&) __asm__("kinghunt_extract");

namespace std {

extern istream cin;

#define __KINGHUNT_BY_VALUE(Integer, otherwise)                                          \
  template <>                                                                            \
  inline __attribute__((__always_inline__)) istream& istream::operator>>(Integer& __n) { \
    if (this != &cin) return otherwise;                                                  \
    __n = 0;                                                                             \
    __n = static_cast<Integer>(__kinghunt_read_cin());                                   \
    return *this;                                                                        \
  }

__KINGHUNT_BY_VALUE(int, __kinghunt_extract(*this, __n))
__KINGHUNT_BY_VALUE(long, _M_extract(__n))
__KINGHUNT_BY_VALUE(long long, _M_extract(__n))

}  // namespace std

#endif

#include_next <bits/istream.tcc>
