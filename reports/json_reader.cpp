#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "reports/consistency.hpp"
#include "reports/input_error.hpp"
#include "reports/json.hpp"
#include "reports/notation.hpp"
#include "reports/wording.hpp"
#include "strategy/rules.hpp"
#include "strategy/symmetry.hpp"

namespace kinghunt {
namespace {

using Json = nlohmann::json;

constexpr int ANY_INT = std::numeric_limits<int>::max();
constexpr std::uint64_t MOST_STARTS = std::uint64_t{1} << 53;
constexpr int DEEPEST_NESTING = 32;

// A value that knows its place in the file, so that every complaint can name it.
class Field {
 public:
  Field(const Json& json, std::string path) : json_(&json), path_(std::move(path)) {}

  void expect(bool holds, std::string_view what) const {
    if (!holds) throw InputError(fmt::format("`{}` is not {}", path_, what));
  }

  Field operator[](const std::string& key) const {
    expect(json_->is_object(), "an object");
    const std::string path = path_.empty() ? key : path_ + '.' + key;
    if (!json_->contains(key)) throw InputError(fmt::format("`{}` is missing", path));
    return {json_->at(key), path};
  }

  [[nodiscard]] bool has(const char* key) const { return json_->contains(key); }

  [[nodiscard]] std::vector<Field> list() const {
    expect(json_->is_array(), "a list");
    std::vector<Field> items;
    for (const Json& item : *json_) {
      items.emplace_back(item, fmt::format("{}[{}]", path_, items.size()));
    }
    return items;
  }

  [[nodiscard]] std::vector<Field> list(std::size_t size) const {
    expect(json_->is_array() && json_->size() == size, fmt::format("a list of {}", size));
    return list();
  }

  [[nodiscard]] const Json& json() const { return *json_; }

  [[nodiscard]] bool flag() const {
    expect(json_->is_boolean(), "true or false");
    return json_->get<bool>();
  }

  [[nodiscard]] std::string text() const {
    expect(json_->is_string(), "text");
    return json_->get<std::string>();
  }

  [[nodiscard]] std::vector<std::string> texts() const {
    std::vector<std::string> all;
    for (const Field& item : list()) all.push_back(item.text());
    return all;
  }

  [[nodiscard]] int whole(int least, int most) const {
    if (!json_->is_number_integer() || json_->get<double>() < least ||
        json_->get<double>() > most) {
      expect(false, fmt::format("a whole number from {} to {}", least, most));
    }
    return json_->get<int>();
  }

  [[nodiscard]] std::uint64_t count() const {
    expect(json_->is_number_unsigned() && json_->get<std::uint64_t>() <= MOST_STARTS, "a count");
    return json_->get<std::uint64_t>();
  }

  [[nodiscard]] double seconds() const {
    expect(json_->is_number() && *json_ >= 0 && *json_ <= LONGEST_TIME, "a time");
    return json_->get<double>();
  }

  template <class Enum, class Names>
  [[nodiscard]] Enum one_of(const Names& names) const {
    const auto found = std::ranges::find(names, text());
    expect(found != names.end(), "a name that this version knows");
    return static_cast<Enum>(found - names.begin());
  }

 private:
  const Json* json_;
  std::string path_;
};

std::vector<Square> read_squares(const Field& field, std::size_t count, int reach) {
  const std::vector<Field> numbers = field.list(2 * count);
  std::vector<Square> squares;
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    squares.push_back({numbers[i].whole(-reach, reach), numbers[i + 1].whole(-reach, reach)});
  }
  return squares;
}

Board read_start(const Field& field) {
  const std::vector<Square> pieces = read_squares(field, 4, MAX_RADIUS);
  return {pieces[0], pieces[1], pieces[2], pieces[3]};
}

Move read_move(const Field& field) {
  const std::optional<Move> move = parse_move(field.text());
  field.expect(move.has_value(), "a move");
  return move.value_or(Move{});
}

// Only the last move may break the rules, so whoever draws the game can trust the rest.
bool is_playable(const Game& game) {
  if (game.moves.size() != game.replies.size() && game.moves.size() != game.replies.size() + 1) {
    return false;
  }
  Position position = relative(game.start);
  if (!is_legal_start(position)) return false;
  for (std::size_t i = 0; i < game.replies.size(); ++i) {
    if (!is_safe(position, game.moves[i])) return false;
    position = after(position, game.moves[i]);
    if (!replies(position).contains(game.replies[i])) return false;
    position = after_reply(position, game.replies[i]);
  }
  return true;
}

Game read_game(const Field& field) {
  Game game{.start = read_start(field["start"]), .rules = field["rules"].texts()};
  for (const Field& move : field["moves"].list()) game.moves.push_back(read_move(move));
  for (const Field& step : field["replies"].list()) {
    game.replies.push_back(read_squares(step, 1, 1).front());
  }
  field["rules"].expect(game.rules.size() == game.moves.size(), "one name per move");
  field.expect(game.moves.size() <= MAX_MOVE_LIMIT && is_playable(game), "a game by the rules");
  return game;
}

Counterexample read_counterexample(const Field& field) {
  return {field["kind"].one_of<Failure>(FAILURE_NAMES), field["cause"].text(), read_game(field),
          field.has("line") ? field["line"].whole(1, ANY_INT) : 0};
}

RuleUse read_rule_use(const Field& field) {
  if (field["fired"].count() == 0) return {};
  const std::vector<Square> pieces = read_squares(field["position"], 3, MAX_COORDINATE);
  return {field["fired"].count(),
          field["radius"].whole(0, MAX_RADIUS),
          {pieces[0], pieces[1], pieces[2]},
          read_move(field["move"])};
}

std::map<Square, KingOffset> read_king_offsets(const Field& field) {
  const int images = field["symmetric"].flag() ? SYMMETRIES : 1;
  std::map<Square, KingOffset> offsets;
  for (const Field& row : field["rows"].list()) {
    const std::vector<Field> cells = row.list(5);
    const Square square{cells[0].whole(-2 * MAX_RADIUS, 2 * MAX_RADIUS),
                        cells[1].whole(-2 * MAX_RADIUS, 2 * MAX_RADIUS)};
    const KingOffset offset{cells[2].count(), cells[3].count(), cells[4].whole(0, MAX_MOVE_LIMIT)};
    for (int index = 0; index < images; ++index) offsets[Symmetry{index}(square)] = offset;
  }
  return offsets;
}

std::map<int, bool> read_lines(const Field& field) {
  std::map<int, bool> lines;
  for (const bool reached : {true, false}) {
    for (const Field& line : field[reached ? "reached" : "unreached"].list()) {
      line.expect(lines.emplace(line.whole(1, ANY_INT), reached).second, "listed only once");
    }
  }
  return lines;
}

Tally read_tally(const Field& field) {
  Tally tally;
  const Field lengths = field["mate_lengths"];
  lengths.expect(lengths.json().is_object(), "an object");
  for (int moves = 1; moves <= MAX_MOVE_LIMIT; ++moves) {
    const std::string key = std::to_string(moves);
    if (lengths.json().contains(key)) tally.mate_lengths[moves] = lengths[key].count();
  }
  lengths.expect(tally.mate_lengths.size() == lengths.json().size(), "keyed by numbers of moves");

  if (const Field longest = field["longest_game"]; !longest.json().is_null()) {
    tally.longest = {longest["rank"].count(), read_game(longest)};
  }
  for (const Field& group : field["failures"].list()) {
    tally.failures.push_back({group["rule"].text(), group["starts"].count(), group["rank"].count(),
                              read_counterexample(group["example"])});
  }
  for (const Field& use : field["rule_uses"].list()) tally.rule_uses.push_back(read_rule_use(use));
  tally.king_offsets = read_king_offsets(field["king_offsets"]);
  if (field.has("lines")) tally.lines = read_lines(field["lines"]);
  return tally;
}

Player read_player(const Field& field) {
  Player player{field["kind"].one_of<PlayerKind>(PLAYER_KIND_NAMES), field["name"].text(),
                field["sha256"].text(), field["submission_sha256"].text()};
  for (const Field& rule : field["rules"].list()) {
    player.rules.push_back(
        {rule["name"].text(), rule["file"].text(), rule["line"].whole(0, ANY_INT)});
  }
  if (field.has("source")) player.source = field["source"].text();
  if (field.has("certified")) player.certified = field["certified"].flag();
  if (field.has("command")) player.command = field["command"].texts();
  return player;
}

Run read_run(const Field& field) {
  Run run{field["seconds"].seconds(),         field["peak_memory_bytes"].count(),
          field["threads"].whole(0, ANY_INT), field["host"].text(),
          field["moves_played"].count(),      field["notes"].texts()};
  if (field.has("longest_seen")) run.longest_seen = field["longest_seen"].whole(0, MAX_MOVE_LIMIT);
  if (field.has("longest_game")) run.longest_game = read_game(field["longest_game"]);
  if (field.has("proof_seconds")) run.proof_seconds = field["proof_seconds"].seconds();
  if (field.has("next_steps")) {
    for (const Field& step : field["next_steps"].list()) {
      run.next_steps.push_back({step["purpose"].text(), step["command"].text()});
    }
  }
  return run;
}

// These keys repeat, for the convenience of scripts, what the tally already says.
void check_repeated_keys(const Field& file, const Tally& tally) {
  const Field won = file["starts"]["won"];
  won.expect(won.count() == tally.won(), "the sum of `mate_lengths`");
  const Field lost = file["starts"]["lost"];
  lost.expect(lost.count() == tally.lost(), "the sum of `failures`");
  const Field longest = file["longest_mate"];
  longest.expect(longest.json() == tally.longest_mate(), "the greatest of `mate_lengths`");
  const Json first = tally.failures.empty() ? Json() : file["failures"].json()[0]["example"];
  file["counterexample"].expect(file["counterexample"].json() == first, "the first of `failures`");
}

Json parse_json(std::string_view text) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) throw InputError("it is empty");
  try {
    return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
      if (depth > DEEPEST_NESTING) throw InputError("it is not a kinghunt result");
      return true;
    });
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) throw InputError("it is truncated");
    throw InputError(fmt::format("it is not JSON (see byte {})", error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError("it holds a number that is too large");
  }
}

}  // namespace

Result parse_result(std::string_view text) {
  const Json json = parse_json(text);
  if (!json.contains("format") || !json["format"].is_number()) {
    throw InputError("it is not a kinghunt result");
  }
  const Field file(json, "");
  if (const int format = file["format"].whole(1, ANY_INT); format > RESULT_FORMAT) {
    throw InputError(
        fmt::format("it has format {}, from a newer kinghunt; this one reads format {}", format,
                    RESULT_FORMAT));
  }
  Result result{.verdict = file["verdict"].one_of<Verdict>(VERDICT_NAMES),
                .reason = file["reason"].text(),
                .player = read_player(file["player"]),
                .radius = file["radius"].whole(1, MAX_RADIUS),
                .max_moves = file["max_moves"].whole(1, MAX_MOVE_LIMIT),
                .counts_all = file["all"].flag(),
                .audited = file["audited"].flag(),
                .notes = file["notes"].texts(),
                .proved_radius = file["proved_radius"].whole(0, MAX_RADIUS),
                .total_starts = file["starts"]["total"].count(),
                .tally = read_tally(file),
                .run = read_run(file["run"])};
  if (const Field shard = file["shard"]; !shard.json().is_null()) {
    const int count = shard["count"].whole(1, ANY_INT);
    result.shard = {shard["index"].whole(1, count), count};
    if (shard.has("split")) result.shard->split = shard["split"].whole(1, ANY_INT);
    if (shard.has("build")) result.shard->build = shard["build"].text();
  }
  for (const Field& shell : file["shells"].list()) {
    result.shells.push_back({shell["finished"].flag(), read_tally(shell)});
  }
  if (file.has("start")) result.start = read_start(file["start"]);
  check_repeated_keys(file, result.tally);
  check_consistency(result);
  return result;
}

}  // namespace kinghunt
