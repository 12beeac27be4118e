#include "verifier/players/program/x86/kernel.hpp"

#include <elf.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <linux/futex.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <sys/uio.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "verifier/players/program/x86/embedded/allocator.h"
#include "verifier/players/program/x86/host.hpp"
#include "verifier/players/program/x86/refusal.hpp"

namespace kinghunt::x86 {
namespace {

constexpr std::uint64_t PAGE_BYTES = 4096;
// The mappings begin with the word that says how many bytes mmap has handed out. It lies in the
// program's memory so that it is saved with the rest. Then comes the room for brk.
constexpr std::uint64_t BREAK_ROOM = MIB;
constexpr std::array ARGUMENT_REGISTERS = {RDI, RSI, RDX, R10};

// The libraries look for these by themselves. A proof takes the locale to be "C" and the zone UTC.
constexpr std::array<std::string_view, 6> ABSENT_FILES = {
    "/usr/lib/locale/", "/usr/share/locale/",  "/etc/timezone",
    "/etc/localtime",   "/usr/share/zoneinfo", "/usr/lib/zoneinfo"};

// What opening a random device gives in fixed surroundings. std::random_device needs one, unless
// its library was built to use getrandom.
constexpr std::uint64_t RANDOM_DEVICE = 3;

// How many of its arguments decide what a call does here.
std::size_t arguments_used(std::uint32_t call) {
  switch (call) {
    case SYS_exit:
    case SYS_exit_group:
    case SYS_brk:
    case SYS_open:
    case SYS_close:
    case SYS_stat:
    case SYS_access:
    case SYS_time:
    case SYS_sysinfo:
    case SYS_uname:
    case SYS_lseek: return 1;
    case SYS_fstat:
    case SYS_ioctl:
    case SYS_openat:
    case SYS_arch_prctl:
    case SYS_getrlimit:
    case SYS_getrandom:
    case SYS_futex:
    case SYS_gettimeofday:
    case SYS_clock_gettime: return 2;
    case SYS_writev:
    case SYS_rt_sigaction:
    case SYS_rt_sigprocmask: return 3;
    case SYS_mmap:
    case SYS_newfstatat:
    case SYS_prlimit64: return 4;
    default: return 0;
  }
}

template <class T>
T load(const AddressSpace& space, Address address) {
  T value;
  std::memcpy(&value, space.values(address), sizeof value);
  return value;
}

template <class T>
void store(AddressSpace& space, Address address, const T& value) {
  if (space.fill(address, sizeof value, 0))
    std::memcpy(space.values(address), &value, sizeof value);
}

[[noreturn]] void refuse_call(std::uint32_t call) {
  refuse(fmt::format("makes a system call that is not modelled (number {})", call));
}

}  // namespace

Kernel::Kernel(AddressSpace& space, const Executable& executable, Surroundings surroundings)
    : space_(space),
      executable_(executable),
      surroundings_(surroundings),
      break_(space.mappings.begin + PAGE_BYTES),
      prelude_input_(executable.address_of("kinghunt_received")),
      prelude_output_(executable.address_of("kinghunt_sent")) {}

void Kernel::start_process() {
  const Address name = STACK.end - 16;
  const Address random_bytes = STACK.end - 32;
  store(space_, name, std::to_array("solution"));
  store(space_, random_bytes, std::to_array("any sixteen do."));
  // argc, argv, envp and the auxiliary vector.
  const auto words =
      std::to_array<std::uint64_t>({1, name, 0, 0, AT_PHDR, executable_.program_headers, AT_PHNUM,
                                    executable_.program_header_count, AT_PHENT, sizeof(Elf64_Phdr),
                                    AT_PAGESZ, PAGE_BYTES, AT_RANDOM, random_bytes, AT_NULL, 0});
  arguments_ = random_bytes - sizeof words;
  store(space_, arguments_, words);
  space_.context().values.general[RSP] = arguments_;
  if (const Address heap = executable_.address_of("kinghunt_heap"))
    store(space_, heap, space_.heap);
}

// Pascal's library starts later than the program's own code.
bool Kernel::is_starting_c_library() const {
  return !library_has_started_ && executable_.address_of("__libc_start_main") != 0;
}

void Kernel::enter_own_code() {
  if (!is_starting_c_library()) return;
  library_has_started_ = true;
  if (surroundings_ == Surroundings::FIXED) return;
  for (const Address pointer : {arguments_ + 8, arguments_ + 24})
    std::memset(space_.marks(pointer), FROM_PROCESS, 8);
}

bool Kernel::uses_marks(Mark* marks, std::uint64_t size) {
  if (std::all_of(marks, marks + size, [](Mark mark) { return mark == 0; })) return false;
  used_marks = {{marks, size}};
  return true;
}

Halt Kernel::answer(std::int64_t result) {
  Context& context = space_.context();
  for (const GeneralRegister changed : {RAX, RCX, R11})
    context.values.general[changed] = context.marks.general[changed] = 0;
  context.values.general[RAX] = static_cast<std::uint64_t>(result);
  return Halt::NONE;
}

Halt Kernel::answer_unknown(Mark source) {
  answer(1);
  if (surroundings_ == Surroundings::UNKNOWN)
    std::memset(&space_.context().marks.general[RAX], source, 8);
  return Halt::NONE;
}

Halt Kernel::fill_unknown(Address address, std::uint64_t size, Mark source, std::int64_t result) {
  const Mark mark = surroundings_ == Surroundings::UNKNOWN ? source : 0;
  return answer(address == 0 || space_.fill(address, size, mark) ? result : -EFAULT);
}

bool Kernel::uses_marks(GeneralRegister name, std::uint64_t size) {
  std::uint64_t& marks = space_.context().marks.general[name];
  return marks != 0 && uses_marks(reinterpret_cast<Mark*>(&marks), size);
}

Halt Kernel::call() {
  const auto& values = space_.context().values.general;
  if (uses_marks(RAX, 4)) return Halt::USES_MARKS;
  const auto number = static_cast<std::uint32_t>(values[RAX]);
  if (number != SYS_read && number != SYS_write) return call_other(number);
  if (uses_marks(RDI, 8) || uses_marks(RSI, 8) || uses_marks(RDX, 8)) return Halt::USES_MARKS;
  is_finding_time_zone_ = false;
  const std::uint64_t file = static_cast<std::uint32_t>(values[RDI]);
  return number == SYS_read
             ? read(file, values[RSI], values[RDX])
             : write(file, std::array{Range{values[RSI], values[RSI] + values[RDX]}});
}

[[gnu::noinline]] Halt Kernel::call_other(std::uint32_t number) {
  std::array<std::uint64_t, ARGUMENT_REGISTERS.size()> arguments{};
  for (std::size_t i = 0; i < arguments_used(number); ++i) {
    if (uses_marks(ARGUMENT_REGISTERS[i], 8)) return Halt::USES_MARKS;
    arguments[i] = space_.context().values.general[ARGUMENT_REGISTERS[i]];
  }
  const auto [first, second, third, fourth] = arguments;
  // Pascal's library reads the clock as it starts, to find its place in the time zone's table.
  if (std::exchange(is_finding_time_zone_, false) && number == SYS_time) {
    space_.fill(first, sizeof(time_t), 0);
    return answer(0);
  }
  const std::uint64_t file = static_cast<std::uint32_t>(first);
  switch (number) {
    case SYS_writev: return write_pieces(file, second, third);
    case SYS_exit:
    case SYS_exit_group: return first % 256 == 0 ? Halt::EXITS : Halt::CRASHES;
    case SYS_tgkill: return Halt::CRASHES;  // As abort does.

    case SYS_stat:
    case SYS_access: return look_up(first, false);
    case SYS_open: return look_up(first, true);
    case SYS_openat: return look_up(second, true);
    case SYS_close:
      if (!is_random_device(file)) refuse_call(number);
      return answer(0);
    case SYS_fstat: return describe_pipe(file, second);
    case SYS_newfstatat:
      return (fourth & AT_EMPTY_PATH) != 0 ? describe_pipe(file, third) : look_up(second, false);
    case SYS_lseek: return answer(file <= 2 ? -ESPIPE : -EBADF);
    case SYS_ioctl:
      if (second != TCGETS || file > 2) refuse_call(number);
      return answer(-ENOTTY);
    case SYS_readlink:
    case SYS_readlinkat:
      if (library_has_started_) refuse_call(number);
      return answer(-ENOENT);

    case SYS_brk: return move_break(first);
    case SYS_mmap: return map(second, third, fourth);
    case SYS_munmap: return answer(0);
    case SYS_mprotect:
      if (library_has_started_) refuse_call(number);
      return answer(0);
    case SYS_arch_prctl:
      if (first != ARCH_SET_FS) return answer(-EINVAL);
      if (fs_base != 0) refuse_call(number);
      fs_base = second;
      return answer(0);

    case SYS_time:
      fill_unknown(first, sizeof(time_t), FROM_CLOCK);
      return answer_unknown(FROM_CLOCK);
    case SYS_clock_gettime: return fill_unknown(second, sizeof(timespec), FROM_CLOCK);
    case SYS_gettimeofday:
      fill_unknown(second, 8, FROM_CLOCK);
      return fill_unknown(first, sizeof(timeval), FROM_CLOCK);
    case SYS_getrandom:
      return fill_unknown(first, second, FROM_CHANCE, static_cast<std::int64_t>(second));
    case SYS_sysinfo:  // qsort asks, to see whether it may allocate.
      fill_unknown(first, sizeof(struct sysinfo), FROM_PROCESS);
      store(space_, first + offsetof(struct sysinfo, totalram), std::uint64_t{1} << 34);
      store(space_, first + offsetof(struct sysinfo, mem_unit), std::uint32_t{1});
      return Halt::NONE;
    case SYS_uname:  // Before 2.36, glibc checks as it starts that the kernel is new enough.
      if (!is_starting_c_library()) refuse_call(number);
      store(space_, first, utsname{.release = "6.1.0"});
      return answer(0);
    case SYS_getpid:
    case SYS_gettid: return answer_unknown(FROM_PROCESS);
    case SYS_getrlimit: return tell_limit(second);
    case SYS_prlimit64: return third == 0 ? tell_limit(fourth) : answer_unknown(FROM_PROCESS);

    // No signal is ever delivered: a fault ends the game, whatever handler is set.
    case SYS_rt_sigaction: return fill_unknown(third, 32, FROM_PROCESS);
    case SYS_rt_sigprocmask: return fill_unknown(third, 8, FROM_PROCESS);
    case SYS_futex:
      if ((second & FUTEX_CMD_MASK) != FUTEX_WAKE) refuse("waits for a thread");
      return answer(0);
    case SYS_set_tid_address: return answer(1);
    case SYS_set_robust_list:
    case SYS_rseq: return answer(-ENOSYS);
    case SYS_clone:
    case SYS_clone3:
    case SYS_fork:
    case SYS_vfork: refuse("starts a thread or a process");
    case KINGHUNT_HEAP_IS_FULL: refuse("needs more heap memory than a proof has room for");
    case KINGHUNT_BAD_FREE: refuse("frees memory that is not allocated");
    default: refuse_call(number);
  }
}

bool Kernel::is_random_device(std::uint64_t file) const {
  return file == RANDOM_DEVICE && surroundings_ == Surroundings::FIXED;
}

Halt Kernel::read(std::uint64_t file, Address buffer, std::uint64_t size) {
  if (is_random_device(file))
    return fill_unknown(buffer, size, FROM_CHANCE, static_cast<std::int64_t>(size));
  if (file != 0) refuse("reads a file other than its standard input");
  if (prelude_input_ != 0 && buffer != prelude_input_)
    refuse("reads in a way that the prelude does not take, such as wcin; use cin or scanf");
  if (size != 0 && input.empty()) return Halt::READS;
  size = std::min(size, input.size());
  if (size == 0) return answer(0);
  if (!space_.prepare_write(buffer, size)) return answer(-EFAULT);
  std::memcpy(space_.values(buffer), input.data(), size);
  std::memset(space_.marks(buffer), 0, size);
  input.remove_prefix(size);
  return answer(static_cast<std::int64_t>(size));
}

Halt Kernel::write(std::uint64_t file, std::span<const Range> pieces) {
  if (file != 1 && file != 2) refuse("writes to a file other than its standard output");
  std::uint64_t total = 0;
  for (const Range piece : pieces) {
    if (piece.size() == 0) continue;
    if (file == 1 && prelude_output_ != 0 && piece.begin != prelude_output_)
      refuse("prints in a way that the prelude does not take, such as wcout; use cout or printf");
    if (!space_.prepare_read(piece.begin, piece.size())) return answer(-EFAULT);
    if (file == 1 && uses_marks(space_.marks(piece.begin), piece.size())) return Halt::USES_MARKS;
    total += piece.size();
  }
  answer(static_cast<std::int64_t>(total));
  if (file == 2) return Halt::NONE;
  for (const Range piece : pieces)
    output.append(reinterpret_cast<const char*>(space_.values(piece.begin)), piece.size());
  return Halt::WRITES;
}

Halt Kernel::write_pieces(std::uint64_t file, Address list, std::uint64_t count) {
  if (count > UIO_MAXIOV) return answer(-EINVAL);
  if (!space_.prepare_read(list, count * sizeof(iovec))) return answer(-EFAULT);
  if (uses_marks(space_.marks(list), count * sizeof(iovec))) return Halt::USES_MARKS;
  std::vector<Range> pieces;
  for (std::uint64_t i = 0; i < count; ++i) {
    const auto [begin, size] = load<std::array<std::uint64_t, 2>>(space_, list + i * sizeof(iovec));
    pieces.push_back({begin, begin + size});
  }
  return write(file, pieces);
}

// No file is found but a random device, and that only by a call that opens it.
Halt Kernel::look_up(Address path, bool opens) {
  std::string name;
  for (; space_.prepare_read(path, 1); ++path) {
    if (uses_marks(space_.marks(path), 1)) return Halt::USES_MARKS;
    if (load<char>(space_, path) == '\0') break;
    name += load<char>(space_, path);
  }
  if (surroundings_ == Surroundings::UNKNOWN &&
      std::ranges::none_of(ABSENT_FILES, [&](auto absent) { return name.starts_with(absent); })) {
    throw Refusal(fmt::format("opens a file, {:?}", name), true);
  }
  if (opens && (name == "/dev/urandom" || name == "/dev/random")) return answer(RANDOM_DEVICE);
  is_finding_time_zone_ = !library_has_started_ && !space_.is_recording();
  return answer(-ENOENT);
}

Halt Kernel::describe_pipe(std::uint64_t file, Address status) {
  if (file > 2) return answer(-EBADF);
  if (status == 0) return answer(-EFAULT);
  fill_unknown(status, sizeof(struct stat), FROM_PROCESS);
  store(space_, status + offsetof(struct stat, st_mode), mode_t{S_IFIFO | S_IRUSR | S_IWUSR});
  store(space_, status + offsetof(struct stat, st_size), off_t{0});
  store(space_, status + offsetof(struct stat, st_blksize), blksize_t{PAGE_BYTES});
  return Halt::NONE;
}

// Memory is never handed out twice, so a new mapping holds zeros.
Halt Kernel::map(std::uint64_t size, std::uint64_t protection, std::uint64_t flags) {
  if ((flags & MAP_STACK) != 0) refuse("starts a thread");
  if ((flags & MAP_ANONYMOUS) == 0 || (flags & MAP_FIXED) != 0 ||
      protection != (PROT_READ | PROT_WRITE)) {
    throw Refusal("maps a file, or memory of an unusual kind");
  }
  const Address counter = space_.mappings.begin;
  if (uses_marks(space_.marks(counter), 8)) return Halt::USES_MARKS;
  const auto used = load<std::uint64_t>(space_, counter);
  const Address begin = space_.mappings.begin + BREAK_ROOM + used;
  if (!space_.mappings.holds(begin, size)) refuse("maps more memory than a proof has room for");
  store(space_, counter, used + (size + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES);
  return answer(static_cast<std::int64_t>(begin));
}

Halt Kernel::move_break(Address wanted) {
  if (!is_starting_c_library()) refuse_call(SYS_brk);
  if (break_ < wanted && wanted <= space_.mappings.begin + BREAK_ROOM) break_ = wanted;
  return answer(static_cast<std::int64_t>(break_));
}

// The libraries ask for the size of the stack as they start.
Halt Kernel::tell_limit(Address limit) {
  if (library_has_started_) return fill_unknown(limit, 16, FROM_PROCESS);
  store(space_, limit, std::array{STACK.size(), STACK.size()});
  return answer(0);
}

}  // namespace kinghunt::x86
