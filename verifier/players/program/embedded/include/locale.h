/* Found before the system's <locale.h>. What setlocale returns depends on the machine, so the
   runtime's can end the proof. Declared pure, a call whose result is unused never reaches it. */
#include_next <locale.h>

__BEGIN_DECLS
extern char* setlocale(int, const char*) __THROW __attribute__((__pure__));
__END_DECLS
