// Marks the few functions in which the search spends its time.
#pragma once

// A hot loop gets all of its calls inlined. Under AddressSanitizer that would make frames too large
// for the deepest lines.
#ifdef __SANITIZE_ADDRESS__
#define KINGHUNT_HOT_LOOP [[gnu::noinline]]
#else
#define KINGHUNT_HOT_LOOP [[gnu::noinline, gnu::flatten]]
#endif
