/* Found before the system's <locale.h>. The locale is always "C", and what setlocale would return
   depends on the machine. So a call is dropped if its result is unused, and else ends the proof. */
#include_next <locale.h>

__BEGIN_DECLS
extern char* setlocale(int, const char*) __THROW __attribute__((__pure__));
__END_DECLS
