// The one file that goes to the judge, and the checks that are made on that very file.
#pragma once

#include <filesystem>
#include <string>

#include "reports/game.hpp"
#include "verifier/players/strategy/source.hpp"
#include "verifier/players/strategy/standards.hpp"

namespace kinghunt {

// What compiling a strategy has shown, as far as its submission must allow for it.
struct SubmissionNeeds {
  bool prints = false;
  bool has_own_operator_new = false;
  std::string unset_variable;  // The compiler's warning that one may be read, if it gave one.
};

std::string write_submission(const StrategySource& source, const SubmissionNeeds& needs);

// A submission, built alone as a judge would build it.
class BuiltSubmission {
 public:
  // Throws InputError with the compiler's messages if it does not build as `standard`.
  BuiltSubmission(const Compiler& compiler, const std::string& text, const Standard& standard);
  // As the oldest standard that it builds with.
  static BuiltSubmission oldest(const Compiler& compiler, const std::string& text);

  [[nodiscard]] const Standard* standard() const { return standard_; }
  [[nodiscard]] std::string code_hash() const;

  // Whether it makes the moves of a game that ends with a move.
  [[nodiscard]] bool plays(const Game& game, const StopToken& stop) const;
  // Throws Unprovable unless it makes the moves of this won game, and then exits with 0.
  void check_plays(const Game& game, const StopToken& stop) const;

 private:
  [[nodiscard]] Finished run(const Game& game, const StopToken& stop) const;

  const Standard* standard_;
  std::filesystem::path executable_;
};

}  // namespace kinghunt
