#include "tests/support/bare_processor.hpp"

#include <algorithm>
#include <cstring>

#include "verifier/system/guard.hpp"

extern "C" {
struct {
  kinghunt::x86::Registers registers;
  std::uint64_t flags;
  std::uint64_t entry;
  std::uint64_t host_stack;
} bare_context;
void enter_bare_code();
void leave_bare_code();
}

#ifdef __x86_64__
asm(R"(
  .pushsection .text
  .intel_syntax noprefix
  .set FLAGS_AT, 640
enter_bare_code:
  .irp name, rbx, rbp, r12, r13, r14, r15
    push \name
  .endr
  mov [rip + bare_context + FLAGS_AT + 16], rsp
  push [rip + bare_context + FLAGS_AT]
  popfq
  .set place, 0
  .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
    mov \name, [rip + bare_context + place]
    .set place, place + 8
  .endr
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    vmovups ymm\n, [rip + bare_context + 128 + 32 * \n]
  .endr
  jmp [rip + bare_context + FLAGS_AT + 8]
leave_bare_code:
  .set place, 0
  .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
    mov [rip + bare_context + place], \name
    .set place, place + 8
  .endr
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    vmovups [rip + bare_context + 128 + 32 * \n], ymm\n
  .endr
  mov rsp, [rip + bare_context + FLAGS_AT + 16]
  pushfq
  pop [rip + bare_context + FLAGS_AT]
  .irp name, r15, r14, r13, r12, rbp, rbx
    pop \name
  .endr
  vzeroupper
  fninit
  ret
  .att_syntax
  .popsection
)");
#endif

namespace kinghunt::test {
namespace {

static_assert(offsetof(decltype(bare_context), flags) == 640);

Mapping map_at(x86::Address address, std::size_t size) {
  void* bytes = mmap(reinterpret_cast<void*>(address), size, PROT_READ | PROT_WRITE | PROT_EXEC,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
  if (bytes == MAP_FAILED) throw std::bad_alloc();
  return {static_cast<std::byte*>(bytes), Unmap{size}};
}

}  // namespace

BareProcessor::BareProcessor()
    : code_(map_at(CODE, 64 * x86::MIB)), data_(map_at(DATA, 4096)), stack_(map_at(STACK, 4096)) {}

std::optional<ProcessorState> BareProcessor::run(std::string_view code, x86::Address address,
                                                 const ProcessorState& before) {
  constexpr std::string_view JUMP_TO_NEXT_WORD("\xFF\x25\0\0\0\0", 6);
  char* end = std::ranges::copy(code, reinterpret_cast<char*>(code_.get() + (address - CODE))).out;
  end = std::ranges::copy(JUMP_TO_NEXT_WORD, end).out;
  const auto back = reinterpret_cast<std::uint64_t>(&leave_bare_code);
  std::memcpy(end, &back, sizeof back);

  ProcessorState state = before;
  ProcessorBytes& bytes = state.bytes;
  bare_context = {bytes.registers, state.flags, address, 0};
  std::memcpy(data_.get(), bytes.data.data(), bytes.data.size());
  std::memcpy(stack_.get(), bytes.stack.data(), bytes.stack.size());
  if (guarded(&enter_bare_code)) return std::nullopt;
  bytes.registers = bare_context.registers;
  state.flags = bare_context.flags;
  std::memcpy(bytes.data.data(), data_.get(), bytes.data.size());
  std::memcpy(bytes.stack.data(), stack_.get(), bytes.stack.size());
  return state;
}

}  // namespace kinghunt::test
