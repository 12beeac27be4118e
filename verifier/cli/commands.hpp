// One function per command. Each returns the exit code, or throws InputError.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "verifier/players/choice.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

enum Exit : int { HOLDS = 0, REFUTED = 1, BAD_INPUT = 2, INCOMPLETE = 3, WORSE_THAN_BASELINE = 4 };

struct ReportOptions {
  std::filesystem::path out = "kinghunt-report";
  std::filesystem::path baseline;  // Empty for none.
};

struct VerifyOptions {
  PlayerChoice player;
  Settings settings;
  ReportOptions reports;
};
int verify(const VerifyOptions& options);

int merge(const std::vector<std::filesystem::path>& shards, const ReportOptions& reports);

// An empty output is standard output.
int export_submission(const std::string& strategy, const std::filesystem::path& output);
int new_strategy(const std::string& model, const std::filesystem::path& output);

struct ReplayOptions {
  std::filesystem::path game;  // A result.json or a counterexample.in; empty if `start` is given.
  std::string start;           // Eight numbers, as people type them.
  std::string replies;
  std::optional<PlayerChoice> player;  // Play the game again, against this player.
  std::string format = "log";          // log, boards or icn.
  std::optional<int> max_moves;
};
int replay(const ReplayOptions& options);

int show(const std::vector<std::string>& position_words);

struct InteractorOptions {
  std::string dialect;  // testlib, ejudge or kattis.
  std::vector<std::string> arguments;
  int max_moves = 80;
};
int interactor(const InteractorOptions& options);

struct QueensOptions {
  int size = 0;
  bool draw = false;
  bool list = false;
};
int queens_attacks(const std::vector<std::string>& square_words);
int queens_count(const QueensOptions& options);

}  // namespace kinghunt
