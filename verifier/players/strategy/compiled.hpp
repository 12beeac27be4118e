// A strategy file built as a shared object, and what the build says about it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "verifier/players/strategy/submission.hpp"
#include "verifier/toolchain/elf.hpp"

namespace kinghunt {

// One way to compile a strategy for the search.
struct BuildVariant {
  const Standard* standard = MAIN_STANDARD;
  bool zeroes_unset =
      false;  // Else a variable that is not set holds a pattern, as in the submission.
  bool lists_rules = true;  // Listing a RULE takes a lambda, which C++14 forbids in constexpr code.
};

class CompiledStrategy {
 public:
  static constexpr const char* MODULE_SYMBOL = "kinghunt_module";

  // Compiles, or finds the build in the cache. Throws InputError with the compiler's messages.
  explicit CompiledStrategy(const StrategySource& source, const BuildVariant& variant = {});

  [[nodiscard]] const ElfFile& library() const { return library_; }
  // Equal for builds that load the same bytes, and so play the same.
  [[nodiscard]] std::string code_hash() const;

  // Why the code alone rules out a proof, with the fix; empty if it does not.
  [[nodiscard]] std::string objection() const;
  [[nodiscard]] SubmissionNeeds needs() const;
  // std::cout, std::cerr or std::clog.
  [[nodiscard]] bool uses_streams() const;
  // Such as "the variable `calls`".
  [[nodiscard]] std::string describe_data(std::uintptr_t offset) const;

 private:
  [[nodiscard]] bool imports(const char* pattern) const;

  std::filesystem::path folder_;
  ElfFile library_;
};

}  // namespace kinghunt
