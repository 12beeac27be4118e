#include "reports/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <pugixml.hpp>
#include <sstream>

#include "reports/coverage_wording.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "reports/transcript.hpp"
#include "reports/wording.hpp"

namespace kinghunt {
namespace {

using Node = pugi::xml_node;

template <class Value>
void set(Node node, const char* name, const Value& value) {
  node.append_attribute(name) = printable(fmt::to_string(value)).c_str();
}

std::string to_string(const pugi::xml_document& document) {
  std::ostringstream stream;
  document.save(stream, "  ");
  return stream.str();
}

Node add_case(Node suite, const Result& result, const std::string& name) {
  Node test = suite.append_child("testcase");
  set(test, "classname", subject(result));
  set(test, "name", name);
  set(test, "time", 0);
  return test;
}

// GitHub's reporters show the message and GitLab shows the text, so both hold the cause.
void add_outcome(Node test, const char* outcome, const std::string& cause,
                 const Counterexample* example = nullptr) {
  Node node = test.append_child(outcome);
  set(node, "message", cause);
  std::string text = printable(cause);
  if (example != nullptr) {
    set(node, "type", name_of(example->kind));
    text += "\n\n" + transcript(example->game);
  }
  node.text() = text.c_str();
}

auto cases_with(Node suite, const char* outcome) {
  return std::count_if(suite.begin(), suite.end(),
                       [&](Node test) { return !test.child(outcome).empty(); });
}

void add_totals(Node node, Node suite, const Result& result) {
  set(node, "tests", std::distance(suite.begin(), suite.end()));
  set(node, "failures", cases_with(suite, "failure"));
  set(node, "errors", cases_with(suite, "error"));
  set(node, "time", fmt::format("{:.3f}", result.run.seconds));
}

using HitsByLine = std::map<int, std::uint64_t>;

std::size_t lines_covered(const HitsByLine& lines) {
  return static_cast<std::size_t>(
      std::ranges::count_if(lines, [](const auto& line) { return line.second != 0; }));
}

void set_rates(Node node, std::size_t covered, std::size_t lines) {
  set(node, "line-rate",
      fmt::format("{:.4f}", static_cast<double>(covered) / static_cast<double>(lines)));
  set(node, "branch-rate", 0);
  set(node, "complexity", 0);
}

// A CI job runs at the top of the repository, where a coverage viewer looks for the file.
std::string from_working_folder(const std::string& file) {
  namespace fs = std::filesystem;
  return (fs::current_path() / file).lexically_normal().lexically_proximate(fs::current_path());
}

void add_class(Node classes, const std::string& file, const HitsByLine& hits) {
  Node unit = classes.append_child("class");
  set(unit, "name", std::filesystem::path(file).filename().string());
  set(unit, "filename", file);
  set_rates(unit, lines_covered(hits), hits.size());
  unit.append_child("methods");
  Node lines = unit.append_child("lines");
  for (const auto& [number, fired] : hits) {
    const Node line = lines.append_child("line");
    set(line, "number", number);
    set(line, "hits", fired);
  }
}

}  // namespace

std::string to_junit(const Result& result, const Changes& changes) {
  pugi::xml_document document;
  Node suites = document.append_child("testsuites");
  const Node suite = suites.append_child("testsuite");
  set(suites, "name", "kinghunt");
  set(suite, "name",
      result.start ? fmt::format("{} from the start {}", subject(result), to_text(*result.start))
                   : fmt::format("{} at radius {}", subject(result), result.radius));

  for (const auto& [name, standing, detail, example] : properties(result)) {
    const Node test = add_case(suite, result, name);
    if (standing == Standing::FAILS) add_outcome(test, "failure", detail, example);
    if (standing == Standing::OPEN) add_outcome(test, "skipped", detail);
  }
  // Skipped cases alone would look green.
  if (result.verdict == Verdict::INCOMPLETE) {
    add_outcome(add_case(suite, result, "The proof is complete"), "error", result.reason);
  }
  if (result.audited) add_case(suite, result, fmt::format("The {} agrees", auditor(result)));
  for (const Change& change : changes) {
    const Node test = add_case(suite, result, change.subject + " no worse than the baseline");
    if (change.worse) add_outcome(test, "failure", change.text);
  }
  add_totals(suites, suite, result);
  add_totals(suite, suite, result);
  // Jenkins's junit-10.xsd allows this on a suite, but not on the list of suites.
  set(suite, "skipped", cases_with(suite, "skipped"));
  return to_string(document);
}

std::string to_cobertura(const Result& result) {
  std::map<std::string, HitsByLine> files;
  for (std::size_t i = 0; i < result.player.rules.size(); ++i) {
    const Rule& rule = result.player.rules[i];
    files[from_working_folder(rule.file)][rule.line] += use_of_rule(result, i).fired;
  }
  for (const auto& [line, reached] : result.tally.lines) {
    std::uint64_t& hits = files[from_working_folder(result.player.name)][line];
    if (hits == 0 && reached) hits = 1;
  }
  if (files.empty()) return "";

  pugi::xml_document document;
  Node coverage = document.append_child("coverage");
  coverage.append_child("sources").append_child("source").text() = ".";
  Node package = coverage.append_child("packages").append_child("package");
  const Node classes = package.append_child("classes");
  std::size_t covered = 0;
  std::size_t lines = 0;
  for (const auto& [file, hits] : files) {
    add_class(classes, file, hits);
    covered += lines_covered(hits);
    lines += hits.size();
  }
  set(package, "name", result.tally.lines.empty() ? "rules" : "lines");
  set_rates(package, covered, lines);
  set_rates(coverage, covered, lines);
  set(coverage, "lines-covered", covered);
  set(coverage, "lines-valid", lines);
  set(coverage, "branches-covered", 0);
  set(coverage, "branches-valid", 0);
  set(coverage, "version", "kinghunt " KINGHUNT_VERSION);
  set(coverage, "timestamp", std::int64_t{std::time(nullptr)} * 1000);
  return to_string(document);
}

}  // namespace kinghunt
