#include "tests/support/sandbox.hpp"

#include <fcntl.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "verifier/system/files.hpp"

namespace kinghunt::test {

namespace fs = std::filesystem;

fs::path source_path(const std::string& relative) {
  return fs::path(KINGHUNT_SOURCE_DIR) / relative;
}
std::string program_path() { return KINGHUNT_BINARY_DIR "/kinghunt"; }

Sandbox::Sandbox() {
  setenv("XDG_CACHE_HOME", KINGHUNT_BINARY_DIR "/test-cache", 1);
  // A sanitizer would otherwise exit with 1, which means "refuted".
  for (const char* options : {"ASAN_OPTIONS", "UBSAN_OPTIONS"}) setenv(options, "exitcode=99", 0);
  std::string pattern = fs::temp_directory_path() / "kinghunt-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  root_ = pattern;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Sandbox::write(const std::string& name, std::string_view content) const {
  fs::create_directories(path(name).parent_path());
  replace_file(path(name), content);
}

std::string Sandbox::read(const std::string& name) const { return read_file(path(name)); }

nlohmann::json Sandbox::result(const std::string& folder) const {
  return nlohmann::json::parse(read(folder + "/result.json"));
}

Ran Sandbox::run(const Command& command, std::string_view input) const {
  write(".in", input);
  const auto stream = [&](const char* name, int flags) {
    return Descriptor(open(path(name).c_str(), flags | O_CREAT | O_CLOEXEC, 0600));
  };
  const Descriptor in = stream(".in", O_RDONLY);
  const Descriptor out = stream(".out", O_WRONLY | O_TRUNC);
  const Descriptor err = stream(".err", O_WRONLY | O_TRUNC);
  const Child child(command, {in.get(), out.get(), err.get()}, root_);
  return {child.wait(std::chrono::minutes(10)).value_or(-1), read(".out"), read(".err")};
}

Ran Sandbox::kinghunt(Command arguments, std::string_view input) const {
  arguments.insert(arguments.begin(), program_path());
  return run(arguments, input);
}

}  // namespace kinghunt::test
