#include "verifier/toolchain/java.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "reports/input_error.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/renamed_copy.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

bool is_in_name(char c) {
  return std::isalnum(c, std::locale::classic()) || c == '_' || c == '$' || c == '.' ||
         (c & 0x80) != 0;
}

// The length of the comment or literal that `text` begins with, or 0.
std::size_t opaque_length(std::string_view text) {
  using Delimiters = std::pair<std::string_view, std::string_view>;
  for (const auto& [open, close] :
       {Delimiters{"//", "\n"}, {"/*", "*/"}, {R"(""")", R"(""")"}, {"\"", "\""}, {"'", "'"}}) {
    if (!text.starts_with(open)) continue;
    std::size_t at = open.size();
    while (at < text.size() && !text.substr(at).starts_with(close)) {
      at += open == close && text[at] == '\\' ? 2U : 1U;
    }
    return std::min(at + close.size(), text.size());
  }
  return 0;
}

// Names, literals and single marks of punctuation. Comments are blanked out of `text` on the way,
// because javac refuses one that is not in UTF-8.
std::vector<std::string_view> tokenize(std::string& text) {
  std::vector<std::string_view> tokens;
  for (auto at = text.begin(); at != text.end();) {
    const auto opaque = static_cast<std::ptrdiff_t>(opaque_length({at, text.end()}));
    const auto end =
        std::max(at + 1, opaque > 0 ? at + opaque : std::find_if_not(at, text.end(), is_in_name));
    if (opaque > 0 && *at == '/') {
      std::replace_if(
          at, end, [](char c) { return c != '\n' && c != '\r'; }, ' ');
    }
    if (!std::isspace(*at, std::locale::classic())) tokens.emplace_back(at, end);
    at = end;
  }
  return tokens;
}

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
  std::string text = read_source(source);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);  // javac refuses a byte order mark.
  const Outline outline = outline_of(tokenize(text));
  const std::string copy = (outline.public_class.empty() ? "Main" : outline.public_class) + ".java";

  const Compiler javac = find_compiler("JAVAC", "javac", stop);
  const fs::path classes = cached_build(javac.identity + text, [&](const fs::path& folder) {
    compile_renamed_copy(javac, {"-encoding", "UTF-8", "-nowarn", "-cp", ".", "-d", "."},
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
