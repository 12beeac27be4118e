// A strategy with everything that it includes, as one text with its #if groups settled. The proof
// and the submission are both built from that text, and from nothing else of the user's.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "verifier/toolchain/bundle.hpp"

namespace kinghunt {

// Whether a file includes our header, itself or through its own headers.
bool is_strategy_file(const std::filesystem::path& path);

// The text of a built-in strategy or a file, as it is.
std::string strategy_text(const std::string& name);

class StrategySource {
 public:
  // A built-in's name or a path. Throws InputError or SystemError.
  StrategySource(const std::string& name, const StopToken& stop);

  [[nodiscard]] const Bundle& bundle() const { return bundle_; }
  // CXX without the headers and macros that it adds, which are in the text now. None for a
  // built-in.
  [[nodiscard]] const Compiler& compiler() const { return compiler_; }

  // Directives that keep the strategy's macros from the code that follows it.
  [[nodiscard]] std::string epilogue() const;

  // For the verifier's own builds: the submission's headers and ours named `before`, if any; the
  // strategy under its own file names and line numbers; our header `after`; and `tail`.
  [[nodiscard]] std::string for_compiler(const std::string& before, const std::string& after,
                                         std::string_view tail) const;

 private:
  Compiler compiler_;
  Bundle bundle_;
};

// What precedes the strategy in every build: the board, the rules, the adapter and the game loop.
std::string shared_headers();

}  // namespace kinghunt
