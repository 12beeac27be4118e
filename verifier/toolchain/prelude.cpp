#include "verifier/toolchain/prelude.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

#include "reports/embedded.hpp"
#include "verifier/toolchain/bundle.hpp"
#include "verifier/toolchain/lexer.hpp"
#include "verifier/toolchain/pattern.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

constexpr std::string_view SECTION_MARK = "/// ";
constexpr std::string_view BYTE_ORDER_MARK = "\xEF\xBB\xBF";

constexpr const char* HEADING =
    R"(/* Written by kinghunt certify. The solution stands unchanged at the end, after the first #line.
 *
 * The prelude before it turns, mirrors and shifts the start once, and maps each move and each
 * reply to match. So the solution meets only one start of each class, and kinghunt searches those.
 * That proves this file, and says nothing of the solution without the prelude. */
)";

constexpr const char* JUDGE_MACRO =
    R"(/* Not every judge defines this, and the proof is of the code that it selects. */
#ifndef ONLINE_JUDGE
#define ONLINE_JUDGE 1
#endif
)";

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream words(line);
  return {std::istream_iterator<std::string>(words), {}};
}

bool is_lower_case(const std::string& word) { return 'a' <= word[0] && word[0] <= 'z'; }

std::string_view prelude_text() { return embedded_file("verifier/toolchain/embedded/prelude.h"); }

// Such as _GLIBCXX_DEBUG, which must come before the prelude's headers too.
bool sets_up_library(const SourceLine& line) {
  static const Pattern setting(
      R"(_(GLIBCXX|LIBCPP|CRT|USE|_USE|_STDC)_\w+|_\w+_SOURCE|_FILE_OFFSET_BITS)");
  return line.directive() == "define" && line.code.size() > 2 &&
         setting.matches_whole(line.code[2]);
}

// Whether `function` is called with one of `arguments` first.
bool calls(const SourceLine& line, std::string_view function,
           std::initializer_list<std::string_view> arguments) {
  return std::ranges::any_of(arguments, [&](std::string_view argument) {
    const std::array call{function, std::string_view("("), argument};
    return std::search(line.code.begin(), line.code.end(), call.begin(), call.end()) !=
           line.code.end();
  });
}

// The function of <stdio.h> for which a word such as getchar_unlocked or __builtin_printf stands.
std::string plain_function(std::string_view word) {
  constexpr std::string_view PREFIX = "__builtin_";
  constexpr std::string_view SUFFIX = "_unlocked";
  if (word.starts_with(PREFIX)) word.remove_prefix(PREFIX.size());
  if (word.ends_with(SUFFIX) && word != SUFFIX) word.remove_suffix(SUFFIX.size());
  return std::string(word);
}

}  // namespace

SolutionSource::SolutionSource(const std::filesystem::path& file, const LocalOptions& options)
    : name_(file.filename()), is_c_(file.extension() == ".c") {
  const std::string text = read_source(file);
  Bundle bundle = bundle_source(file, text, options);
  files_ = bundle.files;
  bool is_before_headers = true;
  for (SourceLine& line : bundle.lines) {
    words_.insert(line.code.begin(), line.code.end());
    line.file = std::filesystem::path(line.file).filename();
    calls_posix_getline_ = calls_posix_getline_ || (std::ranges::contains(line.code, "getline") &&
                                                    std::ranges::contains(line.code, "stdin"));
    calls_read_or_write_ = calls_read_or_write_ ||
                           calls(line, "read", {"0", "STDIN_FILENO", "fileno"}) ||
                           calls(line, "write", {"1", "STDOUT_FILENO", "fileno"});
    is_before_headers =
        is_before_headers && line.directive() != "include" && !line.directive().starts_with("if");
    if (is_before_headers && sets_up_library(line)) library_settings_ += line.text + '\n';
  }
  if (files_.size() > 1 || !options.directives.empty()) {
    code_ = bundle.numbered_text();
    return;
  }
  code_ = fmt::format("#line 1 {}\n{}", string_literal(name_),
                      text.substr(text.starts_with(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.size() : 0));
}

bool SolutionSource::may_use_clock() const {
  return mentions("time") || mentions("clock") || mentions("chrono") || mentions("random_device");
}

std::optional<std::string> SolutionSource::name_of_the_preludes() const {
  for (const Token& token : tokenize(prelude_text(), Language::C_FAMILY)) {
    if (token.text.starts_with("kinghunt_") && mentions(std::string(token.text)))
      return std::string(token.text);
  }
  return std::nullopt;
}

std::set<std::string> SolutionSource::section_words(const PreludeOptions& options) const {
  std::set<std::string> words = {"ALWAYS"};
  for (const std::string& word : words_) {
    if (is_lower_case(plain_function(word))) words.insert(plain_function(word));
  }
  const auto add_if = [&](const char* word, bool wanted) {
    if (wanted) words.insert(word);
  };
  add_if("WITHIN_RANGE", options.range.has_value());
  add_if("STREAMS", !is_c_ && (mentions("cin") || mentions("cout")));
  add_if("POSIX_GETLINE", calls_posix_getline_);
  add_if("POSIX_READ_WRITE",
         calls_read_or_write_ && (mentions("unistd") || mentions("stdc") || mentions("extc")));
  add_if("FIXED_SEED", options.fixes_seed);
  add_if("FIXED_CHRONO", options.fixes_seed && mentions("chrono"));
  add_if("FIXED_DEVICE", options.fixes_seed && mentions("random_device"));
  return words;
}

std::string SolutionSource::behind_prelude(const PreludeOptions& options) const {
  const std::set<std::string> wanted = section_words(options);
  std::string text = HEADING + library_settings_;
  if (mentions("ONLINE_JUDGE")) text += JUDGE_MACRO;
  if (options.range) text += fmt::format("#define KINGHUNT_RANGE {}\n", *options.range);
  // The library's headers must be read before the clocks' names mean something else.
  if (options.fixes_seed && mentions("bits") && mentions("stdc"))
    text += "#include <bits/stdc++.h>\n";

  std::set<std::string> functions;
  if (wanted.contains("POSIX_GETLINE")) functions.insert("getline");
  std::istringstream prelude{std::string(prelude_text())};
  bool is_wanted = false;
  for (std::string line; std::getline(prelude, line);) {
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    if (!line.substr(indent).starts_with(SECTION_MARK)) {
      if (is_wanted) text += line + '\n';
      continue;
    }
    is_wanted = false;
    for (const std::string& word : words_of(line.substr(indent + SECTION_MARK.size()))) {
      is_wanted = is_wanted || wanted.contains(word);
      if (wanted.contains(word) && is_lower_case(word)) functions.insert(word);
    }
  }
  for (const std::string& function : functions)
    text += fmt::format("KINGHUNT_IN_STD(kinghunt_{})\n", function);
  for (const std::string& word : words_) {
    if (functions.contains(plain_function(word)))
      text += fmt::format("#undef {0}\n#define {0} kinghunt_{1}\n", word, plain_function(word));
  }
  return text + '\n' + code_;
}

}  // namespace kinghunt
