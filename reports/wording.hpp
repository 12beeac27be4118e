// What the reports say about a result. Every format takes its words from here, so they agree.
// The text is plain and may quote the user; each format escapes it in its own way.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "reports/result.hpp"

namespace kinghunt {

inline constexpr std::array<std::string_view, 4> VERDICT_NAMES = {"proved", "refuted", "incomplete",
                                                                  "shard-holds"};
inline constexpr std::array<std::string_view, 3> PLAYER_KIND_NAMES = {"strategy", "program",
                                                                      "process"};

constexpr std::string_view name_of(Verdict verdict) {
  return VERDICT_NAMES.at(static_cast<std::size_t>(verdict));
}
constexpr std::string_view name_of(PlayerKind kind) {
  return PLAYER_KIND_NAMES.at(static_cast<std::size_t>(kind));
}

// Whom the verdict is about: the player, or "the submission of" it.
std::string subject(const Result& result);
// Completes a sentence that begins with the subject.
std::string finding(const Result& result);
// The exact claim, and whether it stands.
std::string claim(const Result& result);
// Why the run is incomplete, what it checked, and the caveats of the claim and of the run.
std::vector<std::string> notes(const Result& result);

// A hunt, or a search that stops within radius 1, counts no starts.
bool has_counts(const Result& result);

// An incomplete run that ended before it played any game.
bool checked_nothing(const Result& result);

// What --audit ran. Only a strategy's proof has a checker that shares no code with the search.
std::string auditor(const Result& result);

// The cause, and the line of the source that printed the losing move if that is known.
std::string cause_text(const Result& result, const Counterexample& example);

// The shell command that plays the game's start and replies against the player again.
std::string replay_command(const Game& game, const Player& player, int max_moves);

struct Fact {
  std::string label;
  std::string value;
  std::string detail;
};
std::vector<Fact> facts(const Result& result);

// The parts of the claim.
enum class Standing { HOLDS, FAILS, OPEN };
struct Property {
  std::string name;
  Standing standing;
  std::string detail;                       // Why it fails, or is open.
  const Counterexample* example = nullptr;  // Points into the result.
};
std::vector<Property> properties(const Result& result);

// The failure groups of --all, the largest first; otherwise none, as their counts mean nothing.
std::vector<const FailureGroup*> counted_failures(const Result& result);
// A group's share of the starts that were searched.
std::string share_of(const Result& result, const FailureGroup& group);

}  // namespace kinghunt
