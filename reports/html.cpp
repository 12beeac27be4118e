// Fills embedded/report.html. embedded/types.js describes the data that its scripts are given.
#include "reports/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "reports/embedded.hpp"
#include "reports/notation.hpp"
#include "reports/stills.hpp"
#include "reports/text.hpp"
#include "reports/wording.hpp"

namespace kinghunt {
namespace {

using Json = nlohmann::json;

// These keep the page under 1 MB.
constexpr std::size_t LONGEST_RULE_NAME = 100;
constexpr std::size_t MOST_GROUPS_ON_PAGE = 100;
constexpr std::size_t BYTES_FOR_GROUP_GAMES = 200'000;

Json for_page(Square square) { return {square.x, square.y}; }

std::string rule_name(const std::string& name) {
  return printable(name.size() > LONGEST_RULE_NAME ? name.substr(0, LONGEST_RULE_NAME) + "..."
                                                   : name);
}

Json for_page(const Still& still) {
  const auto& [black, rook1, rook2, king] = still.board;
  Json json{{"pieces", {for_page(black), for_page(rook1), for_page(rook2), for_page(king)}},
            {"centre", for_page(still.centre)},
            {"attacked", still.attacked},
            {"options", Json::array()},
            {"caption", still.caption}};
  for (const Square option : still.options) json["options"].push_back(for_page(option));
  if (still.arrow) json["arrow"] = {for_page(still.arrow->from), for_page(still.arrow->step)};
  if (still.fails) json["fails"] = true;
  return json;
}

Json for_page(const Game& game, const std::string& title, const std::string& story, bool lost) {
  Json json{{"title", title},
            {"story", printable(story)},
            {"lost", lost},
            {"start", to_text(game.start)},
            {"moves", Json::array()}};
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    const bool answered = i < game.replies.size();
    json["moves"].push_back(
        {to_text(game.moves[i]),
         answered ? fmt::format("{} {}", game.replies[i].x, game.replies[i].y) : "",
         rule_name(game.rules.at(i))});
  }
  for (const Still& still : stills_of(game)) json["stills"].push_back(for_page(still));
  return json;
}

Json for_page(const Counterexample& example) {
  return for_page(example.game, fmt::format("Counterexample: {}", name_of(example.kind)),
                  example.cause, true);
}

Json first_game(const Result& result) {
  if (const Counterexample* example = result.tally.counterexample()) return for_page(*example);
  if (!result.tally.longest) return nullptr;
  const Game& game = result.tally.longest->game;
  return for_page(
      game, result.verdict == Verdict::PROVED ? "The longest game" : "The longest game found",
      fmt::format("Black's best defence lasts {}.", counted(game.moves.size(), "move")), false);
}

Json failure_groups(const Result& result) {
  Json rows = Json::array();
  std::size_t bytes = 0;
  for (const FailureGroup* group : counted_failures(result)) {
    if (rows.size() == MOST_GROUPS_ON_PAGE) break;
    Json row{{"kind", name_of(group->example.kind)},
             {"rule", rule_name(group->rule)},
             {"starts", group->starts},
             {"share", share_of(result, *group)},
             {"start", to_text(group->example.game.start)}};
    if (bytes < BYTES_FOR_GROUP_GAMES) {
      row["game"] = for_page(group->example);
      bytes += row["game"].dump().size();
    }
    rows.push_back(std::move(row));
  }
  return {{"rows", rows}, {"unlisted", counted_failures(result).size() - rows.size()}};
}

Json coverage(const Result& result) {
  if (!has_rule_coverage(result)) return nullptr;
  Json rules = Json::array();
  for (std::size_t i = 0; i < result.player.rules.size(); ++i) {
    const Rule& rule = result.player.rules[i];
    const RuleUse use = use_of_rule(result, i);
    Json row{{"name", rule_name(rule.name)}, {"line", rule.line}, {"fired", use.fired}};
    if (use.fired != 0) row["example"] = for_page(still_of(use));
    rules.push_back(std::move(row));
  }
  return {{"rules", rules}, {"method", COVERAGE_METHOD}, {"silent", silent_rule_label(result)}};
}

// In ten-thousandths. Only a share of none or of all is shown as such.
std::uint64_t losing_share(const KingOffset& offset) {
  if (offset.lost == 0 || offset.won == 0) return offset.lost == 0 ? 0 : 10'000;
  const double share =
      static_cast<double>(offset.lost) / static_cast<double>(offset.won + offset.lost);
  return std::clamp<std::uint64_t>(static_cast<std::uint64_t>(share * 10'000), 1, 9'999);
}

Json heat_map(const Result& result) {
  const auto& offsets = result.tally.king_offsets;
  if (offsets.empty()) return nullptr;
  const bool losses = result.counts_all && result.tally.lost() != 0;
  int reach = 0;
  for (const auto& [square, offset] : offsets) reach = std::max(reach, distance(square));
  Json cells = Json::array();
  for (int y = reach; y >= -reach; --y) {
    for (int x = -reach; x <= reach; ++x) {
      const auto found = offsets.find({x, y});
      cells.push_back(found == offsets.end() ? Json()
                      : losses               ? Json(losing_share(found->second))
                                             : Json(found->second.longest_mate));
    }
  }
  return {{"losses", losses}, {"reach", reach}, {"cells", cells}};
}

Json provenance(const Result& result) {
  const Player& player = result.player;
  Json rows = Json::array();
  const auto add = [&](const char* label, const std::string& value) {
    if (!value.empty()) rows.push_back(Json::array({label, printable(value)}));
  };
  add("Player", fmt::format("{} ({})", player.name, name_of(player.kind)));
  add("Source SHA-256", player.sha256);
  add("Submission SHA-256", player.submission_sha256);
  add("Host", result.run.host);
  add("Verifier", "kinghunt " KINGHUNT_VERSION);
  return rows;
}

Json page_data(const Result& result, const Changes& changes) {
  const Json none = Json::array();
  Json data{{"notes", none},
            {"facts", none},
            {"properties", none},
            {"baseline", {{"heading", baseline_heading(changes)}, {"changes", none}}},
            {"viewReach", VIEW_REACH},
            {"game", first_game(result)},
            {"failures", failure_groups(result)},
            {"partial", result.verdict != Verdict::PROVED},
            {"maxMoves", result.max_moves},
            {"mateLengths", result.tally.mate_lengths},
            {"heat", heat_map(result)},
            {"coverage", coverage(result)},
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
  for (const auto& [subject, text, worse] : changes) {
    data["baseline"]["changes"].push_back(
        {{"subject", subject}, {"text", printable(text)}, {"worse", worse}});
  }
  return data;
}

std::string html_text(std::string_view text) {
  return boost::replace_all_copy(boost::replace_all_copy(printable(text), "&", "&amp;"), "<",
                                 "&lt;");
}

std::string assets(std::initializer_list<const char*> names) {
  std::string text;
  for (const char* name : names) text += embedded_file(std::string("reports/embedded/") + name);
  return text;
}

}  // namespace

std::string to_html(const Result& result, const Changes& changes) {
  // Without a "<", nothing in the data can end its script element.
  const std::string data =
      boost::replace_all_copy(page_data(result, changes).dump(), "<", "\\u003c");
  return fmt::format(
      fmt::runtime(assets({"report.html"})), fmt::arg("verdict", name_of(result.verdict)),
      fmt::arg("player", html_text(subject(result))), fmt::arg("finding", finding(result)),
      fmt::arg("claim", html_text(claim(result))),
      fmt::arg("style", assets({"page.css", "figures.css"})), fmt::arg("data", data),
      fmt::arg("script", assets({"dom.js", "board.js", "game.js", "charts.js", "page.js"})));
}

}  // namespace kinghunt
