#include "verifier/players/process/java.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "reports/input_error.hpp"
#include "verifier/system/build.hpp"
#include "verifier/system/files.hpp"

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

// Names, and single marks of punctuation.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    std::size_t length = opaque_length(text);
    if (length == 0) {
      const auto name = std::ranges::find_if_not(text, is_in_name) - text.begin();
      length = std::max<std::size_t>(1, static_cast<std::size_t>(name));
      if (!std::isspace(text[0], std::locale::classic())) tokens.push_back(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return tokens;
}

struct Outline {
  std::string package;       // With a final dot, or empty.
  std::string public_class;  // javac wants the file named after it.
  std::string main_class;
};

Outline outline_of(std::string_view text) {
  const std::vector<std::string_view> tokens = tokens_of(text);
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

Command build_java(const fs::path& source) {
  std::string text = read_source(source);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);  // javac refuses a byte order mark.
  const Outline outline = outline_of(text);
  const std::string copy = (outline.public_class.empty() ? "Main" : outline.public_class) + ".java";

  const Compiler javac = find_compiler("JAVAC", "javac");
  const fs::path classes = cached_build(javac.identity + text, [&](const fs::path& folder) {
    replace_file(folder / copy, text);
    try {
      javac.run({"-encoding", "UTF-8", "-nowarn", "-cp", ".", "-d", ".", copy}, folder);
    } catch (const InputError& error) {
      throw InputError(boost::replace_all_copy(std::string(error.what()), "\n" + copy + ":",
                                               "\n" + source.string() + ":"));
    }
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
