// A strategy file built as a shared object, and what its symbols say about it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "verifier/players/strategy/source.hpp"
#include "verifier/toolchain/compiler.hpp"

namespace kinghunt {

class CompiledStrategy {
 public:
  static constexpr const char* MODULE_SYMBOL = "kinghunt_module";

  // Compiles, or finds the build in the cache. Throws InputError with the compiler's messages.
  CompiledStrategy(const StrategySource& source, const StopToken& stop);

  [[nodiscard]] const Compiler& compiler() const { return compiler_; }
  [[nodiscard]] std::filesystem::path library() const { return folder_ / "strategy.so"; }

  // What the code can reach beyond its arguments and constants, with the fix; empty if nothing.
  [[nodiscard]] std::string outside_influence() const;
  [[nodiscard]] bool prints() const;
  // Such as "the variable `calls`".
  [[nodiscard]] std::string describe_data(std::uintptr_t offset) const;

 private:
  struct Symbol {
    std::string name;
    std::uintptr_t offset;
    std::uintptr_t size;
    bool imported;
    bool per_thread;
  };

  Compiler compiler_;
  std::filesystem::path folder_;
  std::vector<Symbol> symbols_;
};

}  // namespace kinghunt
