// Linked into a program, this lets it start up once and play many games: when it first waits for
// input, it forks a copy for each game. Without KINGHUNT_FORK_SERVER in the environment it does
// nothing.
//
// Standard error is a socket: kinghunt sends one byte to begin a game, and is sent a zero byte when
// the game has ended.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): for the registers' names.
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

static int control;
static int real_input;

// A call that a signal has interrupted is set up to be made again.
static int waits_for_input(const ucontext_t* context) {
  const greg_t* registers = context->uc_mcontext.gregs;
  const unsigned char* code = (const unsigned char*)registers[REG_RIP];
  return registers[REG_RAX] == SYS_read && registers[REG_RDI] == STDIN_FILENO && code[0] == 0x0F &&
         code[1] == 0x05;
}

static void serve_if_waiting(int signal, siginfo_t* info, void* context) {
  (void)signal;
  (void)info;
  if (!waits_for_input(context)) return;
  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
  dup2(real_input, STDIN_FILENO);
  for (char begin; read(control, &begin, 1) == 1;) {
    const pid_t game = fork();
    if (game == 0) return;
    if (game < 0 || waitpid(game, NULL, 0) < 0 || write(control, "", 1) != 1) break;
  }
  _exit(0);
}

// Gives the program an input that stays empty, and looks every millisecond whether it waits there.
__attribute__((constructor(101))) static void set_up(void) {
  int empty[2];
  if (getenv("KINGHUNT_FORK_SERVER") == NULL || pipe(empty) != 0) return;
  control = dup(STDERR_FILENO);
  real_input = dup(STDIN_FILENO);
  dup2(empty[0], STDIN_FILENO);
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  const struct sigaction action = {.sa_sigaction = serve_if_waiting,
                                   .sa_flags = SA_SIGINFO | SA_RESTART};
  sigaction(SIGALRM, &action, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
}
