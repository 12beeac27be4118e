// How a program starts, waits and ends, and what it needs from a dynamic linker.
#include <link.h>

#include "runtime.hpp"

using Initialiser = void (*)(int, char**, char**);

int program_main(int, char**, char**) __asm__("main");
extern "C" const Elf64_Ehdr __ehdr_start __attribute__((visibility("hidden")));

namespace kinghunt {
namespace runtime {

Mailbox* mailbox;

namespace {

struct Farewell {
  void (*call)(void*);
  void* argument;
  Farewell* earlier;
};
Farewell* farewells;
char* thread_storage;

[[noreturn]] void leave(Mailbox::Event event) {
  mailbox->event = event;
  mailbox->jump(mailbox->verifier, nullptr);
  __builtin_trap();
}

char* image() { return reinterpret_cast<char*>(const_cast<Elf64_Ehdr*>(&__ehdr_start)); }
const Elf64_Phdr* segments() {
  return reinterpret_cast<Elf64_Phdr*>(image() + __ehdr_start.e_phoff);
}

const Elf64_Phdr* find_segment(Elf64_Word type) {
  for (int i = 0; i < __ehdr_start.e_phnum; ++i) {
    if (segments()[i].p_type == type) return &segments()[i];
  }
  return nullptr;
}

void make_thread_storage() {
  const Elf64_Phdr* const initial = find_segment(PT_TLS);
  if (initial == nullptr) return;
  thread_storage = static_cast<char*>(allocate(initial->p_memsz + initial->p_align));
  thread_storage += -reinterpret_cast<std::size_t>(thread_storage) % initial->p_align;
  std::memcpy(thread_storage, image() + initial->p_vaddr, initial->p_filesz);
}

}  // namespace

extern "C" Mailbox::Transfer kinghunt_switch(void* context, void* data) {
  return mailbox->jump(context, data);
}

void escape(const char* what) {
  mailbox->escape = what;
  leave(Mailbox::ESCAPED);
}

PROVIDE(int, __cxa_atexit, void (*call)(void*), void* argument) {
  auto* farewell = static_cast<Farewell*>(allocate(sizeof(Farewell)));
  *farewell = {call, argument, farewells};
  farewells = farewell;
  return 0;
}
PROVIDE_ALIAS(__cxa_thread_atexit_impl, __cxa_atexit);

PROVIDE(void, _exit, int code) {
  mailbox->exit_code = code & 0xFF;
  leave(Mailbox::EXITED);
}
PROVIDE_ALIAS(_Exit, _exit);

PROVIDE(void, exit, int code) {
  while (const Farewell* farewell = farewells) {
    farewells = farewell->earlier;
    farewell->call(farewell->argument);
  }
  standard_output.flush();
  provided__exit(code);
}

PROVIDE(void, abort) { leave(Mailbox::ABORTED); }
PROVIDE_ALIAS(__assert_fail, abort);
PROVIDE_ALIAS(__stack_chk_fail, abort);

// With one thread, thread-local variables are globals like any others.
PROVIDE(void*, __tls_get_addr, const std::size_t* module_and_offset) {
  return thread_storage + module_and_offset[1];
}

// An exception finds the unwinding tables through one of these two, by the age of the C library.
PROVIDE(int, dl_iterate_phdr, int (*visit)(dl_phdr_info*, std::size_t, void*), void* data) {
  dl_phdr_info info{};
  info.dlpi_addr = reinterpret_cast<Elf64_Addr>(image());
  info.dlpi_name = "";
  info.dlpi_phdr = segments();
  info.dlpi_phnum = __ehdr_start.e_phnum;
  return visit(&info, offsetof(dl_phdr_info, dlpi_adds), data);
}

#ifdef DLFO_STRUCT_HAS_EH_DBASE
PROVIDE(int, _dl_find_object, char* address, dl_find_object* found) {
  if (address < image() || address >= mailbox->heap_begin) return -1;
  *found = {};
  found->dlfo_eh_frame = image() + find_segment(PT_GNU_EH_FRAME)->p_vaddr;
  return 0;
}
#endif

extern "C" {
extern const Initialiser kinghunt_initialisers[], kinghunt_initialisers_end[];

void kinghunt_start(Mailbox::Transfer from) {
  // The program's name and its environment are not captured, so reading them faults. The real
  // process does not fault there, and that difference ends the proof.
  static char* arguments[] = {reinterpret_cast<char*>(8), nullptr};
  char** const environment = reinterpret_cast<char**>(8);
  mailbox = static_cast<Mailbox*>(from.data);
  mailbox->verifier = from.context;
  make_thread_storage();
  for (const Initialiser* each = kinghunt_initialisers; each != kinghunt_initialisers_end; ++each) {
    (*each)(1, arguments, environment);
  }
  provided_exit(program_main(1, arguments, environment));
}
}

}  // namespace runtime
}  // namespace kinghunt
