// A process inherits descriptors and signal settings from whoever starts it. None of them may
// decide a verdict.
#pragma once

namespace kinghunt {

// Call first in main. A closed standard stream stays unusable, but its number is taken, so that no
// pipe or file gets it. No signal stays blocked, and children can be waited for.
void reset_inherited_state();

// Flushes standard output, and throws SystemError if any of it was lost. A reader that has closed
// its pipe wanted no more, so that is no loss.
void check_standard_output();

}  // namespace kinghunt
