// What the engine needs of an x86-64 host. On another processor it only has to compile, as no
// program that is built there is accepted.
#pragma once

#include <sys/syscall.h>

#ifdef __x86_64__
#include <asm/prctl.h>
#define KINGHUNT_HOST_HAS(feature) __builtin_cpu_supports(feature)
// The function gets a second body, for processors that have AVX2.
#define KINGHUNT_WITH_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define KINGHUNT_HOST_HAS(feature) false
#define KINGHUNT_WITH_AVX2
#define ARCH_SET_FS 0
#define ARCH_SET_GS 0
#define SYS_access 1001
#define SYS_arch_prctl 1002
#define SYS_fork 1003
#define SYS_open 1004
#define SYS_readlink 1005
#define SYS_stat 1006
#define SYS_time 1007
#define SYS_vfork 1008
#endif
