// The executables of a C, C++ or Pascal program that its proof needs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "verifier/toolchain/compiler.hpp"

namespace kinghunt {

class SearchableBuild {
 public:
  // Compiles the source once. Throws InputError with the compiler's messages. `compiler` stands in
  // for the judge's.
  SearchableBuild(std::filesystem::path source, const StopToken& stop,
                  std::optional<Compiler> compiler = {});

  // As a judge links it.
  [[nodiscard]] const std::filesystem::path& real() const { return real_; }
  // The name by which the debugging information knows the source.
  [[nodiscard]] std::string source_name() const;
  // For the report: the compiler's first warning of undefined behaviour, and any fallback.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
  // A hash of the compiler and of all that it read, which is the same on any machine that has them.
  [[nodiscard]] std::string portable_name() const;

  [[nodiscard]] bool is_pascal() const { return !compiler_; }

  // These throw Unprovable if the build fails.
  // The same object code, linked statically, with the verifier's allocator and string functions.
  [[nodiscard]] std::filesystem::path searched() const;
  // Likewise but without optimisation, so that each variable has a place in memory, and with
  // traps for overflow and bad indices.
  [[nodiscard]] std::filesystem::path unoptimised(const StopToken& stop) const;
  // With the compiler's checks for undefined behaviour, which report on standard error. Except
  // in Pascal, it can be a fork server.
  [[nodiscard]] std::filesystem::path sanitized(const StopToken& stop) const;

 private:
  // Throws InputError also if the source is no longer `text`.
  void compile(const Compiler& judge, const std::string& text);

  std::filesystem::path source_;
  std::optional<Compiler> compiler_;  // None for Pascal.
  std::string fingerprint_;
  std::filesystem::path real_;
  std::vector<std::string> notes_;
};

}  // namespace kinghunt
