#include <algorithm>
#include <nlohmann/json.hpp>

#include "reports/json.hpp"
#include "reports/king_offsets.hpp"
#include "reports/notation.hpp"
#include "reports/wording.hpp"

namespace kinghunt {
namespace {

using Document = nlohmann::ordered_json;

template <class Items, class Convert>
Document array_of(const Items& items, Convert convert) {
  Document array = Document::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Document json_of(const Board& board) {
  const auto& [black, rook1, rook2, king] = board;
  return {black.x, black.y, rook1.x, rook1.y, rook2.x, rook2.y, king.x, king.y};
}

Document json_of(const Game& game) {
  return {{"start", json_of(game.start)},
          {"moves", array_of(game.moves, [](Move move) { return to_text(move); })},
          {"replies", array_of(game.replies, [](Square step) { return Document{step.x, step.y}; })},
          {"rules", game.rules}};
}

Document json_of(const Counterexample& example) {
  Document json{{"kind", name_of(example.kind)}, {"cause", example.cause}};
  if (example.line != 0) json["line"] = example.line;
  json.update(json_of(example.game));
  return json;
}

Document json_of(const FailureGroup& group) {
  return {{"rule", group.rule},
          {"starts", group.starts},
          {"rank", group.rank},
          {"example", json_of(group.example)}};
}

Document json_of(const RuleUse& use) {
  if (use.fired == 0) return {{"fired", 0}};
  const auto& [rook1, rook2, king] = use.example;
  return {{"fired", use.fired},
          {"radius", use.radius},
          {"position", {rook1.x, rook1.y, rook2.x, rook2.y, king.x, king.y}},
          {"move", to_text(use.move)}};
}

Document json_of(const std::map<int, bool>& lines) {
  Document json{{"reached", Document::array()}, {"unreached", Document::array()}};
  for (const auto& [line, reached] : lines) json[reached ? "reached" : "unreached"].push_back(line);
  return json;
}

Document json_of(const Tally& tally) {
  Document lengths = Document::object();
  for (const auto& [moves, starts] : tally.mate_lengths) lengths[std::to_string(moves)] = starts;
  Document longest;
  if (tally.longest) {
    longest = json_of(tally.longest->game);
    longest["rank"] = tally.longest->rank;
  }
  const auto convert = [](const auto& item) { return json_of(item); };
  Document json{{"mate_lengths", lengths},
                {"longest_game", longest},
                {"failures", array_of(tally.failures, convert)},
                {"rule_uses", array_of(tally.rule_uses, convert)},
                {"king_offsets", king_offsets_json(tally)}};
  if (!tally.lines.empty()) json["lines"] = json_of(tally.lines);
  return json;
}

Document json_of(const Player& player) {
  const auto convert = [](const Rule& rule) {
    return Document{{"name", rule.name}, {"file", rule.file}, {"line", rule.line}};
  };
  Document json{{"kind", name_of(player.kind)},
                {"name", player.name},
                {"sha256", player.sha256},
                {"submission_sha256", player.submission_sha256},
                {"rules", array_of(player.rules, convert)}};
  if (player.certified) json["certified"] = true;
  if (!player.command.empty()) json["command"] = player.command;
  if (!player.source.empty()) json["source"] = player.source;
  return json;
}

Document json_of(const Shard& shard) {
  Document json{{"index", shard.index}, {"count", shard.count}};
  if (shard.split != Shard{}.split) json["split"] = shard.split;
  if (!shard.build.empty()) json["build"] = shard.build;
  return json;
}

Document json_of(const Run& run, int longest_seen) {
  Document json{{"seconds", run.seconds},           {"peak_memory_bytes", run.peak_memory_bytes},
                {"threads", run.threads},           {"host", run.host},
                {"moves_played", run.moves_played}, {"notes", run.notes},
                {"longest_seen", longest_seen}};
  if (run.longest_game) json["longest_game"] = json_of(*run.longest_game);
  if (run.proof_seconds) json["proof_seconds"] = std::min(*run.proof_seconds, LONGEST_TIME);
  for (const auto& [purpose, command] : run.next_steps) {
    json["next_steps"].push_back({{"purpose", purpose}, {"command", command}});
  }
  return json;
}

}  // namespace

std::string to_json(const Result& result) {
  const Tally& tally = result.tally;
  const Counterexample* counterexample = tally.counterexample();
  Document json{
      {"format", RESULT_FORMAT},
      {"verdict", name_of(result.verdict)},
      {"reason", result.reason},
      {"notes", result.notes},
      {"radius", result.radius},
      {"max_moves", result.max_moves},
      {"all", result.counts_all},
      {"audited", result.audited},
      {"shard", result.shard ? json_of(*result.shard) : Document()},
      {"proved_radius", result.proved_radius},
      {"starts", {{"total", result.total_starts}, {"won", tally.won()}, {"lost", tally.lost()}}},
      {"longest_mate", tally.longest_mate()},
      {"mean_mate", tally.mean_mate()},
      {"counterexample", counterexample != nullptr ? json_of(*counterexample) : Document()},
      {"player", json_of(result.player)}};
  if (result.start) json["start"] = json_of(*result.start);
  json.update(json_of(tally));
  json["shells"] = array_of(result.shells, [](const Shell& shell) {
    Document entry{{"finished", shell.finished}};
    entry.update(json_of(shell.tally));
    return entry;
  });
  json["run"] = json_of(result.run, longest_seen(result));
  return json.dump(2, ' ', false, Document::error_handler_t::replace) + '\n';
}

}  // namespace kinghunt
