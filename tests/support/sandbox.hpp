// Runs the real program as a user would, in a folder that lasts for one test.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "verifier/system/child.hpp"

namespace kinghunt::test {

// A path in the source tree, and the built program.
std::filesystem::path source_path(const std::string& relative);
std::string program_path();

struct Ran {
  int exit_code;
  std::string out;
  std::string err;
};

class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] std::filesystem::path path(const std::string& name = "") const {
    return root_ / name;
  }
  void write(const std::string& name, std::string_view content) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] nlohmann::json result(const std::string& folder = "kinghunt-report") const;

  Ran run(const Command& command, std::string_view input = "") const;
  Ran kinghunt(Command arguments, std::string_view input = "") const;

 private:
  std::filesystem::path root_;
};

}  // namespace kinghunt::test
