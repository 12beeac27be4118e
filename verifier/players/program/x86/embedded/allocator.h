// The system calls, unknown to Linux, by which the allocator ends a proof.
#pragma once

enum { KINGHUNT_HEAP_IS_FULL = 0x4B4801, KINGHUNT_BAD_FREE };
