// The rules for marks and the translator, held against the processor.
#include <elf.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cstring>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/random_code.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/players/program/x86/machine.hpp"
#include "verifier/players/program/x86/refusal.hpp"
#include "verifier/players/program/x86/unset_bits.hpp"

namespace kinghunt::test {
namespace {

using x86::Halt;

constexpr std::size_t SAMPLE_GAP = 16;
constexpr std::size_t SAMPLES_PER_CACHE = 500;

template <class T>
std::span<std::uint8_t> bytes_in(T& object) {
  return {reinterpret_cast<std::uint8_t*>(&object), sizeof object};
}

// UD2 follows each sample, so the machine stops there.
std::string executable_of(std::span<const CodeSample> samples) {
  std::string code;
  for (const CodeSample& sample : samples)
    code += sample.code + "\x0F\x0B" + std::string(SAMPLE_GAP - 2, '\0');
  struct {
    Elf64_Ehdr header;
    std::array<Elf64_Phdr, 2> segments;
  } front{{.e_ident = {0x7F, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
           .e_type = ET_EXEC,
           .e_machine = EM_X86_64,
           .e_version = EV_CURRENT,
           .e_phoff = sizeof(Elf64_Ehdr),
           .e_phentsize = sizeof(Elf64_Phdr),
           .e_phnum = 2},
          {{{PT_LOAD, PF_R | PF_X, sizeof front, BareProcessor::CODE, 0, code.size(), code.size()},
            {PT_LOAD, PF_R | PF_W, sizeof front, BareProcessor::DATA, 0, 0, 4096}}}};
  return std::string(reinterpret_cast<const char*>(&front), sizeof front) + code;
}

// Runs samples in both ways, and lists those that differ.
class MarkTrials {
 public:
  MarkTrials(const x86::Executable& executable, Dice& dice)
      : machine(executable, x86::Surroundings::UNKNOWN), dice_(dice) {}

  // `share` of 16 bytes are marked at first. Those that the code would use lose their marks.
  void run(const CodeSample& sample, std::uint64_t share) {
    const ProcessorState before = random_state(sample, dice_);
    ProcessorBytes marks{};
    const bool by_bits = dice_() % 2 == 0;
    for (x86::Mark& mark : bytes_in(marks)) {
      const std::uint64_t roll = dice_();
      if (roll % 16 >= share) continue;
      mark = by_bits ? static_cast<x86::Mark>(x86::MAX_LABEL + (roll >> 4) % 61) : x86::UNSET;
    }
    marks.registers.general[x86::RSP] = 0;
    Halt halt = run_translated(sample, before, marks);
    for (int tries = 0; halt == Halt::USES_MARKS && tries < 12; ++tries) {
      clear_one_use(marks);
      halt = run_translated(sample, before, marks);
    }
    if (halt == Halt::USES_MARKS && share != 0) return;

    if (halt != Halt::CRASHES || machine.pc != sample.address + sample.code.size()) {
      const std::optional<ProcessorState> real = bare_.run(sample.code, sample.address, before);
      if (real && x86::STACK.holds(real->bytes.registers.general[x86::RSP]))
        fail(sample, "only the translation stops");
      return;
    }
    ProcessorState changed = before;
    ProcessorBytes noise{};
    fill_randomly(bytes_in(noise), dice_);
    for (std::size_t i = 0; i < sizeof noise; ++i) {
      std::uint8_t& byte = bytes_in(changed.bytes)[i];
      byte ^= static_cast<std::uint8_t>((byte ^ bytes_in(noise)[i]) &
                                        x86::unknown_bits(bytes_in(marks)[i]));
    }
    compare(sample, bare_.run(sample.code, sample.address, changed), share != 0);
  }

  void fail(const CodeSample& sample, const std::string& what) {
    failures.emplace(sample.address, disassemble(sample) + ": " + what);
  }

  x86::Machine machine;
  std::map<x86::Address, std::string> failures;
  std::size_t comparisons = 0;

 private:
  // The machine's counterparts of the members of ProcessorBytes.
  std::array<std::span<std::uint8_t>, 3> parts(bool marks) const {
    x86::Context& context = machine.space.context();
    const std::int64_t plane = marks ? x86::MARKS : 0;
    return {bytes_in(marks ? context.marks : context.values),
            {machine.space.values(BareProcessor::DATA) + plane, sizeof ProcessorBytes::data},
            {machine.space.values(BareProcessor::STACK) + plane, sizeof ProcessorBytes::stack}};
  }

  void load(ProcessorBytes bytes, bool marks) {
    const std::uint8_t* next = bytes_in(bytes).data();
    for (const std::span<std::uint8_t> part : parts(marks))
      std::memcpy(part.data(), std::exchange(next, next + part.size()), part.size());
  }

  [[nodiscard]] ProcessorBytes saved(bool marks) const {
    ProcessorBytes bytes{};
    std::uint8_t* next = bytes_in(bytes).data();
    for (const std::span<std::uint8_t> part : parts(marks))
      next = std::ranges::copy(part, next).out;
    return bytes;
  }

  Halt run_translated(const CodeSample& sample, const ProcessorState& state,
                      const ProcessorBytes& marks) {
    load(state.bytes, false);
    load(marks, true);
    machine.space.context().control = {
        .flags = static_cast<std::uint16_t>(state.flags << 8 | state.flags >> 11)};
    machine.pc = sample.address;
    machine.start_clock(60);
    return machine.run();
  }

  // Half the time some marks stay, as they may yet flow through the instruction.
  void clear_one_use(ProcessorBytes& marks) {
    const auto& uses = machine.kernel.used_marks;
    std::span<x86::Mark> used = uses[dice_() % uses.size()];
    if (dice_() % 2 == 0) used = used.first(1 + dice_() % used.size());
    std::uint8_t* next = bytes_in(marks).data();
    for (const std::span<x86::Mark> part : parts(true)) {
      if (&part.front() <= used.data() && used.data() <= &part.back())
        std::memset(next + (used.data() - part.data()), 0, used.size());
      next += part.size();
    }
  }

  void compare(const CodeSample& sample, std::optional<ProcessorState> real, bool had_marks) {
    const char* const when = had_marks ? "with marks" : "without marks";
    if (!real) return fail(sample, fmt::format("only the processor faults, {}", when));
    ++comparisons;
    ProcessorBytes values = saved(false);
    ProcessorBytes marks = saved(true);
    for (std::size_t i = 0; i < sizeof values; ++i) {
      const int unknown = x86::unknown_bits(bytes_in(marks)[i]);
      const int difference = bytes_in(values)[i] ^ bytes_in(real->bytes)[i];
      if ((had_marks ? difference & ~unknown : difference | unknown) != 0)
        return fail(sample, fmt::format("byte {} differs, {}", i, when));
    }
    const unsigned flags = machine.space.context().control.flags;
    if ((((flags >> 8 | (flags & 1) << 11) ^ real->flags) & sample.sure_flags) != 0)
      fail(sample, fmt::format("the flags differ, {}", when));
  }

  Dice& dice_;
  BareProcessor bare_;
};

void check_marks(int per_form, int rounds) {
  if (!__builtin_cpu_supports("avx")) FAIL("Skipped, for want of AVX");
  Dice dice(static_cast<std::uint64_t>(per_form));
  const std::vector<CodeSample> samples = random_code(per_form, SAMPLE_GAP, dice);
  const Sandbox box;
  box.write("samples", executable_of(samples));
  const x86::Executable executable(box.path("samples"));
  MarkTrials trials(executable, dice);
  std::size_t done = 0;
  for (const CodeSample& sample : samples) {
    if (++done % SAMPLES_PER_CACHE == 0) trials.machine.forget_code();
    try {
      for (int round = 0; round < rounds; ++round) {
        for (const std::uint64_t share : {0U, 1U, 4U, 16U}) trials.run(sample, share);
      }
    } catch (const x86::Refusal& refusal) {
      trials.fail(sample, refusal.what());
    }
  }
  for (const auto& [address, failure] : trials.failures) FAIL_CHECK(failure);
  CHECK(samples.size() > 4'000);
  CHECK(trials.comparisons > 3 * samples.size());
}

}  // namespace

TEST_CASE("What the processor computes from marked bytes is marked, or stops the machine",
          "[marks]") {
  check_marks(1, 2);
}

// Run it by name after a change to the rules, to the translator or to Zydis.
TEST_CASE("The same holds for many more samples", "[.][marks]") { check_marks(4, 3); }

}  // namespace kinghunt::test
