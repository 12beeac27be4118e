#include "verifier/toolchain/java.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "reports/input_error.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/lexer.hpp"
#include "verifier/toolchain/renamed_copy.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

struct Outline {
  std::string package;       // With a final dot, or empty.
  std::string public_class;  // javac wants the file named after it.
  std::string main_class;
};

Outline outline_of(const std::vector<std::string_view>& tokens) {
  Outline outline;
  std::string top_class;
  bool is_public = false;
  int depth = 0;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const std::string_view word = tokens[at];
    const std::string_view next = tokens[at + 1];
    depth += static_cast<int>(word == "{") - static_cast<int>(word == "}");
    if (depth == 1 && word == "void" && next == "main") {
      if (outline.main_class.empty() || top_class == outline.public_class) {
        outline.main_class = top_class;
      }
    }
    if (depth != 0) continue;
    if (word == "package") outline.package = fmt::format("{}.", next);
    if (word == "public") is_public = true;
    if (word == "class" || word == "interface" || word == "enum" || word == "record") {
      top_class = next;
      if (std::exchange(is_public, false)) outline.public_class = next;
    }
  }
  return outline;
}

}  // namespace

Command build_java(const fs::path& source, const StopToken& stop) {
  const std::string original = read_source(source);
  // javac refuses a byte order mark, and a comment that is not in UTF-8.
  std::string text;
  std::vector<std::string_view> code;
  for (const Token& token : tokenize(original, Language::JAVA)) {
    if (token.is_code()) code.push_back(token.text);
    for (const char c : token.text)
      text += token.kind != Token::COMMENT || c == '\n' || c == '\r' ? c : ' ';
  }
  const Outline outline = outline_of(code);
  const std::string copy = (outline.public_class.empty() ? "Main" : outline.public_class) + ".java";

  const Compiler javac = find_compiler("JAVAC", "javac", stop);
  const fs::path classes = cached_build(javac.identity + text, [&](const fs::path& folder) {
    compile_renamed_copy(
        javac, {"-J-XX:-UsePerfData", "-encoding", "UTF-8", "-nowarn", "-cp", ".", "-d", "."},
        folder / copy, text, source);
  });
  if (outline.main_class.empty()) {
    throw InputError(fmt::format("{} has no top-level class with a main method", source.string()));
  }
  // Games are short, so start-up is most of the cost.
  return {fs::path(javac.command.front()).replace_filename("java"),
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:-UsePerfData",
          "-Xss64m",
          "-Xmx1g",
          "-DONLINE_JUDGE=true",
          "-cp",
          classes,
          outline.package + outline.main_class};
}

}  // namespace kinghunt
