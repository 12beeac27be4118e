// Everything that a run found, as plain data. Every report is rendered from this.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reports/game.hpp"

namespace kinghunt {

// As in the problem's statement.
inline constexpr int CONTEST_RADIUS = 10;
inline constexpr int CONTEST_MOVE_LIMIT = 80;

inline constexpr int MAX_RADIUS = 40;
inline constexpr int MAX_MOVE_LIMIT = 250;

enum class Verdict { PROVED, REFUTED, INCOMPLETE, SHARD_HOLDS };
enum class PlayerKind { STRATEGY, PROGRAM, PROCESS };

// A start's place in the fixed order of the search. It settles every tie, so that no choice
// depends on threads or shards. Below 2^53, so that any JSON reader keeps it exact.
using Rank = std::uint64_t;

struct Rule {
  std::string name;
  std::string file;
  int line = 0;
};

struct RuleUse {
  std::uint64_t fired = 0;
  int radius = 0;      // Where it first fired. This and the example mean nothing while fired == 0.
  Position example{};  // As the strategy saw it.
  Move move{};
};

// The starts that have the white king at one offset from the black one.
struct KingOffset {
  std::uint64_t won = 0;
  std::uint64_t lost = 0;
  int longest_mate = 0;
};

// The starts whose first lost game has the same kind of failure and the same rule. The rule is
// empty unless a single move is at fault.
struct FailureGroup {
  std::string rule;
  std::uint64_t starts = 0;
  Rank rank = 0;
  Counterexample example;
};

struct LongestGame {
  Rank rank = 0;
  Game game;
};

// What is known about a set of starts. Tallies of disjoint sets add up.
struct Tally {
  std::map<int, std::uint64_t> mate_lengths;  // Moves against the best defence -> starts.
  std::map<Square, KingOffset> king_offsets;
  std::optional<LongestGame> longest;
  std::vector<FailureGroup> failures;  // By rank, so the first is the counterexample.
  // Parallel to Player::rules. A rule fires once per oriented start whose first move it chooses,
  // and once per reply that it answers from each distinct state. Later moves are counted only up to
  // the last radius without a losing start.
  std::vector<RuleUse> rule_uses;
  // For each line of Player::source that has code, counted from 1: whether any game reached it.
  std::map<int, bool> lines;

  [[nodiscard]] std::uint64_t won() const;
  [[nodiscard]] std::uint64_t lost() const;
  [[nodiscard]] int longest_mate() const;  // 0 if nothing is won.
  [[nodiscard]] double mean_mate() const;
  [[nodiscard]] const Counterexample* counterexample() const;

  void add(const Tally& other);
};

// The starts that fit a radius and no smaller one.
struct Shell {
  bool finished = false;
  Tally tally;
};

struct Shard {
  int index = 1;
  int count = 1;
  // Names the way in which starts are dealt. Shards fit together only if it is equal.
  int split = 1;
  std::string build;  // Names a program as it was compiled: its compiler, flags and headers.

  bool operator==(const Shard&) const = default;
};

struct Player {
  PlayerKind kind{};
  std::string name;               // A built-in's name, a file as typed, or a command.
  std::string sha256;             // Of the source file; empty for a command.
  std::string submission_sha256;  // Of the file that `export` or `certify` writes.
  std::vector<Rule> rules;        // Strategies only.
  std::string source;             // The bytes of the file, where Tally::lines refers to them.
  // Set by `certify`: the verdict and the figures are those of the submission, not of the file.
  // A counterexample is still a game that the file itself loses.
  bool certified = false;
  std::vector<std::string> command;  // The words after "--", if the player is a command.
};

// What the user can run after an incomplete run.
struct NextStep {
  std::string purpose;  // Such as "To search for longer".
  std::string command;  // Ready for a shell; see shell_command in text.hpp.
};

// All that varies between runs.
struct Run {
  double seconds = 0;
  std::uint64_t peak_memory_bytes = 0;
  int threads = 0;
  std::string host;
  std::uint64_t moves_played = 0;
  std::vector<std::string> notes;  // Such as how much a hunt covered in its time.
  // The most moves that any game lasted, proved or not. Read it through longest_seen(result),
  // which also counts the games in the tally.
  int longest_seen = 0;
  std::optional<Game> longest_game;     // A game of that length, if the tally has none.
  std::optional<double> proof_seconds;  // An estimate for the whole proof, if it was cut short.
  std::vector<NextStep> next_steps;
};

struct Result {
  Verdict verdict = Verdict::INCOMPLETE;
  std::string reason;  // Why the verdict is incomplete, or why a refutation's counts are partial.
  Player player;
  int radius = 0;
  int max_moves = 0;
  bool counts_all = false;  // --all
  bool audited = false;
  std::vector<std::string> notes;  // Caveats that belong to the claim, such as a collision bound.
  int proved_radius = 0;
  std::uint64_t total_starts = 0;
  Tally tally;
  std::optional<Shard> shard;
  std::vector<Shell> shells;  // From radius 1. Kept only by a shard, for the merge.
  Run run;
  // --start: the claim covers this start only. Then total_starts is 1 and no radius is proved.
  std::optional<Board> start;
};

int longest_seen(const Result& result);

// Whether every start within the radius is proved, and not just a shard or a single start.
bool is_whole_proof(const Result& result);

// Sums the shells into `result` and gives the verdict. This is the only way to "proved".
// A reason already in `result` rules out a proof. A single start needs just one shell.
void conclude(Result& result, std::vector<Shell> shells);

// The order in which a rule's example is chosen.
bool is_simpler(const RuleUse& a, const RuleUse& b);

}  // namespace kinghunt
