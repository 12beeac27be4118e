#include "verifier/players/strategy/submission.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/elf.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view HEADING =
    R"(// King hunt: a strategy, with the rules and the adapter that it was verified with.
// Written by `kinghunt export`. To change it, edit the strategy and export again.

// A variable that is not set holds what it held in the proof.
#if __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC optimize("trivial-auto-var-init=pattern", "no-strict-aliasing")
#pragma GCC optimize("no-tree-ccp", "no-tree-fre", "no-tree-pre", "no-code-hoisting")
)";

constexpr std::string_view ZEROING_NEW = R"(
// New heap memory holds zeros, as it did in the proof.
#include <cstdlib>
#include <new>
__attribute__((noinline)) void* operator new(std::size_t size) {
  if (void* block = std::calloc(size + (size == 0), 1)) return block;
  throw std::bad_alloc();
}
__attribute__((noinline)) void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { operator delete(block); }
)";

constexpr std::string_view ZEROING_MALLOC = R"(
#include <cstdlib>
extern "C" inline void* kinghunt_malloc(std::size_t size) noexcept { return std::calloc(size, 1); }
namespace std { using ::kinghunt_malloc; }
#define malloc kinghunt_malloc
)";

constexpr std::string_view PLAIN_MAIN = R"(
int main() { kinghunt::play_against_judge(play, stdout); }
)";

// <unistd.h> is left out, since it would claim names such as `pause` that a strategy may use.
constexpr std::string_view DIVERTING_MAIN = R"(
// The strategy prints, so all standard output but the moves goes to standard error.
namespace kinghunt_output {
extern "C" int dup(int);
extern "C" int dup2(int, int);
int judge;
__attribute__((constructor(101))) static void divert() {
  judge = dup(1);
  dup2(2, 1);
}
}  // namespace kinghunt_output

int main() { kinghunt::play_against_judge(play, fdopen(kinghunt_output::judge, "w")); }
)";

bool knows_its_place(const Bundle& strategy) {
  return std::ranges::any_of(std::array{"__LINE__", "__FILE__", "__FILE_NAME__", "__builtin_LINE",
                                        "__builtin_FILE", "source_location"},
                             [&](const char* token) { return strategy.mentions(token); });
}

std::string printed_moves(const Game& game) {
  std::string text;
  for (const Move move : game.moves) text += to_text(move) + '\n';
  return text;
}

}  // namespace

std::string write_submission(const StrategySource& source, const SubmissionNeeds& needs) {
  const Bundle& strategy = source.bundle();
  std::string text(HEADING);
  if (!needs.unset_variable.empty()) {
    text +=
        "#else\n#error \"The strategy may read a variable that it has not set, so it needs GCC "
        "12.\"\n";
  }
  text += "#endif\n\n" + shared_headers();
  if (!needs.has_own_operator_new) text += ZEROING_NEW;
  if (strategy.mentions("malloc")) text += ZEROING_MALLOC;
  return fmt::format("{}\n// ---- The strategy ----\n\n{}\n// ---- End of the strategy ----\n{}{}",
                     text, knows_its_place(strategy) ? strategy.numbered_text() : strategy.text(),
                     source.epilogue(), needs.prints ? DIVERTING_MAIN : PLAIN_MAIN);
}

BuiltSubmission::BuiltSubmission(const Compiler& compiler, const std::string& text,
                                 const Standard& standard)
    : standard_(&standard) {
  const Compiler judge = compiler.with({standard.flag, "-O2", "-DONLINE_JUDGE", "-w"});
  executable_ = cached_build(text + judge.fingerprint_of_text(text),
                             [&](const fs::path& folder) {
                               replace_file(folder / "submission.cpp", text);
                               judge.with(track_libraries(folder))
                                   .run({folder / "submission.cpp", "-o", folder / "submission"});
                             }) /
                "submission";
}

BuiltSubmission BuiltSubmission::oldest(const Compiler& compiler, const std::string& text) {
  for (const Standard* standard = STANDARDS.data();; ++standard) {
    try {
      return {compiler, text, *standard};
    } catch (const InputError& error) {
      if (standard == MAIN_STANDARD)
        throw InputError(fmt::format("the submission does not build alone; {}", error.what()));
    }
  }
}

std::string BuiltSubmission::code_hash() const { return ElfFile(executable_).code_hash(); }

Finished BuiltSubmission::run(const Game& game, const StopToken& stop) const {
  Finished finished = run_command(
      {"sh", "-c", R"(exec 2>/dev/null; printf %s "$1" | "$0")", executable_, judge_input(game)},
      stop, {}, std::chrono::minutes(2));
  if (!finished.status) throw Stopped("the submission did not finish one game in two minutes");
  return finished;
}

bool BuiltSubmission::plays(const Game& game, const StopToken& stop) const {
  return run(game, stop).output == printed_moves(game);
}

void BuiltSubmission::check_plays(const Game& game, const StopToken& stop) const {
  const auto [status, output] = run(game, stop);
  const bool same_moves = output == printed_moves(game);
  if (same_moves && status == 0) return;
  throw Unprovable(fmt::format(
      "in a game from {}, the submission built as {} {}", to_text(game.start), standard_->name,
      same_moves
          ? fmt::format("mates but then exits with code {}; look at the destructors of its globals",
                        status.value_or(0))
          : "does not make the proved moves; look for undefined behaviour"));
}

}  // namespace kinghunt
