#include "reports/page_data.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "reports/board_view.hpp"
#include "reports/coverage_wording.hpp"
#include "reports/king_offsets.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "reports/wording.hpp"

namespace kinghunt {
namespace {

using PageJson = nlohmann::ordered_json;

// These keep the page under 1 MB.
constexpr std::size_t LONGEST_RULE_NAME = 100;
constexpr std::size_t MOST_GROUPS_ON_PAGE = 40;
constexpr std::size_t BYTES_FOR_GROUP_GAMES = 150'000;
constexpr std::size_t LONGEST_SOURCE_LINE = 400;
constexpr std::size_t BYTES_FOR_SOURCE = 150'000;

PageJson for_page(Square square) { return {square.x, square.y}; }

std::string shortened(const std::string& text, std::size_t bytes) {
  return printable(text.size() > bytes ? text.substr(0, bytes) + "..." : text);
}

std::string rule_name(const std::string& name) { return shortened(name, LONGEST_RULE_NAME); }

PageJson for_page(const BoardView& view) {
  const auto& [black, rook1, rook2, king] = view.board;
  PageJson json{{"pieces", {for_page(black), for_page(rook1), for_page(rook2), for_page(king)}},
                {"centre", for_page(view.centre)},
                {"attacked", view.attacked},
                {"options", PageJson::array()},
                {"caption", view.caption}};
  for (const Square option : view.options) json["options"].push_back(for_page(option));
  if (view.arrow) json["arrow"] = {for_page(view.arrow->from), for_page(view.arrow->step)};
  if (view.fails) json["fails"] = true;
  return json;
}

PageJson move_rows(const Game& game, const MovesNeeded& moves_needed) {
  const std::vector<Pace> pace = pace_of(game, moves_needed);
  PageJson rows = PageJson::array();
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    PageJson row{{"white", to_text(game.moves[i])}, {"rule", rule_name(game.rules.at(i))}};
    if (i < game.replies.size()) row["black"] = step_text(game.replies[i]);
    if (!pace.empty()) {
      if (const std::optional<int> needed = pace[i].needed) row["needed"] = *needed;
      if (pace[i].wasted) row["wasted"] = true;
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

class GameWriter {
 public:
  GameWriter(const Result& result, const MovesNeeded& moves_needed)
      : result_(result), moves_needed_(moves_needed) {}

  // The counterexample, or else the longest game.
  [[nodiscard]] PageJson first_game() const {
    if (const Counterexample* example = result_.tally.counterexample()) return lost(*example, true);
    const std::optional<LongestGame>& proved = result_.tally.longest;
    const std::optional<Game>& seen = result_.run.longest_game;
    if (seen && (!proved || seen->moves.size() > proved->game.moves.size())) {
      return won(*seen, "The longest game seen", "This defence");
    }
    if (!proved) return nullptr;
    return won(proved->game,
               result_.verdict == Verdict::PROVED ? "The longest game" : "The longest game found",
               "Black's best defence");
  }

  // Without `steps`, only the last board is drawn.
  [[nodiscard]] PageJson lost(const Counterexample& example, bool steps) const {
    PageJson json = played(example.game, result_.player, steps);
    json.update({{"title", fmt::format("Counterexample: {}", name_of(example.kind))},
                 {"story", printable(cause_text(result_, example))},
                 {"lost", true}});
    return json;
  }

 private:
  [[nodiscard]] PageJson won(const Game& game, const char* title, const char* defence) const {
    // Of a certification's games, the user's own file plays only the lost ones.
    const Player submission{.name = result_.player.name.ends_with(".c") ? "submission.c"
                                                                        : "submission.cpp"};
    PageJson json = played(game, result_.player.certified ? submission : result_.player, true);
    json.update(
        {{"title", title},
         {"story", fmt::format("{} lasts {}.", defence, counted(game.moves.size(), "move"))},
         {"lost", false}});
    return json;
  }

  [[nodiscard]] PageJson played(const Game& game, const Player& player, bool steps) const {
    PageJson json{{"input", judge_input(game)},
                  {"command", printable(replay_command(game, player, result_.max_moves))},
                  {"moves", steps ? move_rows(game, moves_needed_) : PageJson::array()}};
    std::vector<BoardView> views = views_of(game);
    if (!steps) views.erase(views.begin(), views.end() - 1);
    for (const BoardView& view : views) json["views"].push_back(for_page(view));
    return json;
  }

  const Result& result_;
  const MovesNeeded& moves_needed_;
};

PageJson failure_groups(const Result& result, const GameWriter& games) {
  PageJson rows = PageJson::array();
  std::size_t bytes = 0;
  for (const FailureGroup* group : counted_failures(result)) {
    if (rows.size() == MOST_GROUPS_ON_PAGE) break;
    rows.push_back({{"kind", name_of(group->example.kind)},
                    {"rule", rule_name(group->rule)},
                    {"starts", group->starts},
                    {"share", share_of(result, *group)},
                    {"start", to_text(group->example.game.start)},
                    {"game", games.lost(group->example, bytes < BYTES_FOR_GROUP_GAMES)}});
    bytes += rows.back().dump().size();
  }
  return {{"rows", rows}, {"unlisted", counted_failures(result).size() - rows.size()}};
}

PageJson rule_coverage(const Result& result) {
  if (!has_rule_coverage(result)) return nullptr;
  PageJson rules = PageJson::array();
  for (std::size_t i = 0; i < result.player.rules.size(); ++i) {
    const Rule& rule = result.player.rules[i];
    const RuleUse use = use_of_rule(result, i);
    PageJson row{{"name", rule_name(rule.name)}, {"line", rule.line}, {"fired", use.fired}};
    if (use.fired != 0) row["example"] = for_page(view_of(use));
    rules.push_back(std::move(row));
  }
  return {{"rules", rules}, {"method", COVERAGE_METHOD}, {"silent", silent_rule_label(result)}};
}

// As compilers number them: LF, CRLF and a lone CR each end a line.
PageJson source_lines(std::string source) {
  if (source.starts_with("\uFEFF")) source.erase(0, std::string_view("\uFEFF").size());
  boost::replace_all(source, "\r\n", "\n");
  boost::replace_all(source, "\r", "\n");
  boost::replace_all(source, "\t", "    ");
  std::istringstream stream(source);
  PageJson lines = PageJson::array();
  std::size_t bytes = 0;
  for (std::string line; bytes < BYTES_FOR_SOURCE && std::getline(stream, line);) {
    lines.push_back(shortened(line, LONGEST_SOURCE_LINE));
    // A "<" takes six bytes in the page.
    bytes += lines.back().dump().size() + 1 +
             5 * static_cast<std::size_t>(std::ranges::count(line, '<'));
  }
  if (stream.peek() != EOF) lines.push_back("(The rest is left out. coverage.xml has every line.)");
  return lines;
}

PageJson line_coverage(const Result& result) {
  if (result.tally.lines.empty() || result.player.source.empty()) return nullptr;
  const Counterexample* example = result.tally.counterexample();
  PageJson json{{"lines", source_lines(result.player.source)},
                {"unreached", PageJson::array()},
                {"ranges", PageJson::array()},
                {"label", unreached_line_label(result)},
                {"method", line_coverage_method(result)},
                {"losing", example != nullptr ? example->line : 0}};
  const auto is_shown = [shown = std::ssize(json["lines"])](int line) { return line <= shown; };
  for (const auto& [line, reached] : result.tally.lines) {
    if (!reached && is_shown(line)) json["unreached"].push_back(line);
  }
  for (const auto [first, last] : unreached_lines(result)) {
    if (is_shown(first)) json["ranges"].push_back({first, last});
  }
  return json;
}

PageJson heat_map(const Result& result) {
  if (result.tally.king_offsets.empty() || result.start) return nullptr;
  PageJson json = king_offsets_json(result.tally);
  json["countsLosses"] = !counted_failures(result).empty();
  return json;
}

PageJson provenance(const Result& result) {
  const Player& player = result.player;
  PageJson rows = PageJson::array();
  const auto add = [&](const char* label, const std::string& value) {
    if (!value.empty()) rows.push_back(PageJson::array({label, printable(value)}));
  };
  add("Player", fmt::format("{} ({})", player.name, name_of(player.kind)));
  add("Source SHA-256", player.sha256);
  add("Submission SHA-256", player.submission_sha256);
  add("Host", result.run.host);
  add("Verifier", "kinghunt " KINGHUNT_VERSION);
  return rows;
}

}  // namespace

std::string page_data(const Result& result, const Changes& changes,
                      const MovesNeeded& moves_needed) {
  const GameWriter games(result, moves_needed);
  const PageJson none = PageJson::array();
  PageJson data{{"notes", none},
                {"facts", none},
                {"properties", none},
                {"nextSteps", none},
                {"baseline", {{"heading", baseline_heading(changes)}, {"changes", none}}},
                {"viewReach", VIEW_REACH},
                {"game", games.first_game()},
                {"failures", failure_groups(result, games)},
                {"partial", result.verdict != Verdict::PROVED},
                {"maxMoves", result.max_moves},
                {"mateLengths", result.start ? none : PageJson(result.tally.mate_lengths)},
                {"heat", heat_map(result)},
                {"ruleCoverage", rule_coverage(result)},
                {"lineCoverage", line_coverage(result)},
                {"provenance", provenance(result)}};
  for (const std::string& note : notes(result)) data["notes"].push_back(printable(note));
  for (const auto& [label, value, detail] : facts(result)) {
    data["facts"].push_back({{"label", label}, {"value", value}, {"detail", printable(detail)}});
  }
  for (const Property& property : properties(result)) {
    const char* standing = property.standing == Standing::HOLDS   ? "holds"
                           : property.standing == Standing::FAILS ? "fails"
                                                                  : "open";
    data["properties"].push_back(
        {{"name", property.name}, {"standing", standing}, {"detail", printable(property.detail)}});
  }
  for (const auto& [purpose, command] : result.run.next_steps) {
    data["nextSteps"].push_back({{"purpose", printable(purpose)}, {"command", printable(command)}});
  }
  for (const Change& change : changes) {
    data["baseline"]["changes"].push_back(
        {{"subject", change.subject}, {"text", printable(change.text)}, {"worse", change.worse}});
  }
  return data.dump();
}

}  // namespace kinghunt
