// Typed input, a solution's output, the logs, the stubborn defender and stored games.
#include "reports/notation.hpp"

#include <climits>

#include "reports/jury_log.hpp"
#include "strategy/rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/referee/defender.hpp"
#include "verifier/referee/protocol.hpp"
#include "verifier/referee/stored_game.hpp"
#include "verifier/system/files.hpp"

using namespace kinghunt;
using namespace std::string_literals;

namespace {

using Heard = MoveReader::Heard;
using Lines = std::vector<std::string>;

const Game SAMPLE{
    {{3, 2}, {0, 3}, {2, 0}, {1, 0}},
    {{ROOK2, {2, 0}}, {ROOK1, {4, 0}}, {ROOK2, {0, 1}}, {KING, {1, 0}}, {ROOK2, {0, 1}}},
    {},
    {{0, -1}, {-1, 1}, {1, 0}, {-1, 0}}};
const Game HANGS_A_ROOK{SAMPLE.start, {{ROOK2, {0, 1}}, {ROOK1, {3, 0}}}, {}, {{1, 0}}};

std::string sample_file(const std::string& name) {
  return read_file(test::source_path("tests/fixtures/sample/" + name));
}

// The moves in an output that arrives `piece` bytes at a time, and then the fault if there is one.
Lines hear(std::string_view output, std::size_t piece) {
  MoveReader reader;
  Lines heard;
  const auto goes_on = [&](Heard what) {
    if (what == Heard::MOVE) heard.push_back(to_text(reader.move()));
    if (what == Heard::GARBAGE) heard.push_back(reader.answer().cause);
    return what != Heard::GARBAGE;
  };
  for (std::size_t at = 0; at < output.size(); at += piece) {
    for (std::string_view bytes = output.substr(at, piece); !bytes.empty();) {
      if (!goes_on(reader.read(bytes))) return heard;
    }
  }
  goes_on(reader.finish());
  return heard;
}

Result holding(const Game& game, std::optional<Failure> kind = {}) {
  Result result;
  result.max_moves = 80;
  if (kind) {
    result.tally.failures.push_back({.example = {*kind, "The cause.", game}});
  } else {
    result.tally.longest = {0, game};
  }
  return result;
}

}  // namespace

TEST_CASE("a position is read as people type it", "[notation]") {
  const Board expected{{-3, 2}, {0, 3}, {2, 0}, {1, -10}};
  for (const char* typed :
       {"-3 2 0 3 2 0 1 -10", "-3,2,0,3,2,0,1,-10\n", "(-3, 2) (0, 3) (2, 0) (1, -10)",
        "[[-3,2],[0,3],[2,0],[1,-10]]", "\uFEFF-3 2\r\n0 3\r\n\r\n2 0\r\n1\t-10\r\n",
        "\u22123 +2; 0 03; 2 -0; 1\u00A0\u201310"}) {
    CAPTURE(typed);
    CHECK(parse_board(typed) == expected);
  }
  CHECK(to_text(expected) == "-3 2 0 3 2 0 1 -10");
}

TEST_CASE("doubtful input is refused with the reason", "[notation]") {
  for (const auto& [typed, reason] : std::vector<std::pair<std::string, std::string>>{
           {"", "found 0"},
           {"3 2 0 3 2 0 1", "found 7"},
           {"3 2 0 3 2 0 1.5 0", "\"1.5\" is not a whole number"},
           {"3-2 0 3 2 0 1 0", "\"3-2\" is not"},
           {"- 3 2 0 3 2 0 1 0", "\"-\" is not"},
           {"+-3 2 0 3 2 0 1 0", "\"+-3\" is not"},
           {"\x1b[2J", "\"\\x1b\" is not"},
           {"3 2 0 3 2 0 1 1000001", "too large"},
           {"3 2 0 3 2 0 1 -2147483648", "too large"},
           {"3 2 0 3 2 0 1 " + std::string(500, '9'), "9\"... is too large"},
           {"3 2 0 3 2 0 1 0 1", "reply 1 has dx but no dy"},
           {"3 2 0 3 2 0 1 0 1 1 2 0", "reply 2 is (2, 0)"},
           {"3 2 0 3 2 0 1 0 0 0 1 1", "more numbers follow"}}) {
    CHECK_THROWS_WITH(parse_judge_input(typed), Containing(reason));
  }
  CHECK_THROWS_WITH(parse_board("1 2 3 4 5 6 7 8 9"), Containing("found 9"));
}

TEST_CASE("moves and the judge's input read back", "[notation]") {
  CHECK(judge_input(SAMPLE) == sample_file("game.in"));
  CHECK(parse_judge_input(judge_input(SAMPLE)).replies == SAMPLE.replies);
  for (const Move move : {Move{ROOK1, {-100, 0}}, Move{KING, {INT_MIN, INT_MAX}}, Move{ROOK2}}) {
    CHECK(parse_move(to_text(move)) == move);
  }
  CHECK(foul(relative(SAMPLE.start), *parse_move(to_text(Move{Piece{7}, {1, 0}}))) ==
        Foul::NO_PIECE);
  for (const char* text : {"", "R3 1 0", "K 1", "K 1 0 0", "K 1.0 0", "R1 0 2147483648"}) {
    CHECK_FALSE(parse_move(text).has_value());
  }
}

TEST_CASE("an illegal start is explained", "[notation]") {
  for (const auto& [board, why] : std::vector<std::pair<std::string, std::string>>{
           {"1 1 1 1 5 5 7 7", "the black king and R1 are both on (1, 1)"},
           {"1 1 3 4 5 5 5 5", "R2 and the white king are both on (5, 5)"},
           {"1 1 3 4 5 5 2 2", "the kings on (1, 1) and (2, 2) are next to each other"},
           {"1 1 1 4 5 5 7 7", "R1 on (1, 4) gives check with White to move"},
           {"1 1 1 9 1 4 7 7", "R2 on (1, 4)"},     // R1 stands behind it.
           {"1 1 1 9 5 1 1 4", "R2 on (5, 1)"}}) {  // The king screens R1.
    CHECK_THROWS_WITH(require_legal_start(parse_board(board)), Containing(why));
  }
  CHECK_NOTHROW(require_legal_start(parse_board("1 1 1 9 5 5 1 4")));
}

TEST_CASE("a solution's output is heard alike however it is cut", "[notation]") {
  const std::size_t piece = GENERATE(1U, 2U, 7U, 1U << 20);
  CHECK(hear("R1 0 -12\nK 1 1\n", piece) == Lines{"R1 0 -12", "K 1 1"});
  CHECK(hear("\r\n R2\t100\r\n0 K -1 0", piece) == Lines{"R2 100 0", "K -1 0"});
  CHECK(hear("K -2147483648 0\n\n", piece) == Lines{"K -2147483648 0"});
  CHECK(hear(" \n", piece).empty());

  for (const auto& [output, fault] : std::vector<std::pair<std::string, std::string>>{
           {"Hello world\n", "\"Hello\" where R1, R2 or K was due"},
           {"k 1 0\n", "\"k\" where"},
           {"R12 0\n", "\"R12\" where"},
           {"K 1 0 debug\n", "\"debug\" where"},
           {"K 1.0 0\n", "\"1.0\" where a plain integer was due for dx"},
           {"K 1 +1\n", "\"+1\" where a plain integer was due for dy"},
           {"K 01 1\n", "\"01\" where"},
           {"K -0 1\n", "\"-0\" where"},
           {"K - 1\n", "\"-\" where"},
           {"R1 0 2147483648\n", "too large"},
           {"R1 " + std::string(1000, '9'), "too large"},
           {"R1 0", "\"R1 0\", and its output ended"},
           {"\x1b]0;\0\xff\n"s, R"("\x1b]0;\x00\xff")"},
           {"\uFEFFK 1 0\n", R"("\ufeffK" where)"},
           {std::string(1000, 'x'), "xx\"... where"},
           {std::string(MoveReader::MAX_BLANKS + 1, '\n'), "blanks and no move"}}) {
    CHECK_THAT(hear(output, piece).back(), Containing(fault));
  }
}

TEST_CASE("a move counts only once something follows it", "[notation]") {
  MoveReader reader;
  std::string_view bytes = "R1 0 1";
  CHECK_FALSE(reader.mid_move());
  CHECK(reader.read(bytes) == Heard::NOTHING_YET);
  CHECK(reader.mid_move());
  CHECK(reader.unfinished().failure == Failure::PROTOCOL);
  CHECK_THAT(reader.unfinished().cause, Containing("\"R1 0 1\" with no line break"));

  bytes = "2\nK 1";
  CHECK(reader.read(bytes) == Heard::MOVE);
  CHECK(reader.answer().move == Move{ROOK1, {0, 12}});
  CHECK(bytes == "K 1");
  CHECK(reader.read(bytes) == Heard::NOTHING_YET);
  CHECK_THAT(reader.unfinished().cause, Containing("\"K 1\", only part of a move"));
}

TEST_CASE("the statement's sample gives the statement's log", "[notation]") {
  CHECK(stored_game(holding(SAMPLE)).mate);
  CHECK(jury_log(SAMPLE, "") == sample_file("game.log"));
  CHECK(infinite_chess_notation(SAMPLE) ==
        "w 1 k3,2|R0,3|R2,0|K1,0 "
        "2,0>4,0|3,2>3,1|0,3>4,3|3,1>2,2|4,0>4,1|2,2>3,2|1,0>2,0|3,2>2,2|4,1>4,2\n");
  CHECK_THAT(board_log(SAMPLE, ""), Containing("Black goes to (3, 1).\n\nMove 2: R1 4 0\n") &&
                                        Containing("\nMate at move 5.\n"));
}

TEST_CASE("a log shows how White lost", "[notation]") {
  CHECK_THAT(jury_log(HANGS_A_ROOK, "Why."),
             Containing("OK.\nAlex moved king to (3 3) and took the 1st rook\n"
                        "Game over! Max loses. Why.\n"));
  CHECK_THAT(infinite_chess_notation(HANGS_A_ROOK), Containing("|0,3>3,3|4,2>3,3\n"));
  CHECK_THAT(board_log(HANGS_A_ROOK, "Why."), Containing("Black takes R1 on (3, 3).\n\nWhy.\n"));

  const Game wild{SAMPLE.start, {{ROOK2, {INT_MAX, 0}}}, {"\x1b[2J"}};
  CHECK_THAT(jury_log(wild, ""), Containing("Max moves 2nd rook to (2147483649 0)...\nGame over!"));
  CHECK(infinite_chess_notation(wild) == "w 1 k3,2|R0,3|R2,0|K1,0\n");
  CHECK_THAT(board_log(wild, "\x1b[2J") + jury_log(wild, "\x1b[2J"), !Containing("\x1b"));

  CHECK_THAT(jury_log({SAMPLE.start}, ""), Containing(".\nTurn 1\nGame over!"));
  const Game stalemate{{{0, 0}, {1, 1}, {1, -5}, {-2, 0}}, {{ROOK2, {0, 4}}}};
  CHECK_THAT(jury_log(stalemate, ""), Containing("to go :-(\nGame over! Max loses."));
}

TEST_CASE("a stored game must end as its result says", "[notation]") {
  Game unanswered = SAMPLE;
  unanswered.moves.pop_back();
  Game broken_off = unanswered;
  broken_off.replies.pop_back();
  CHECK(stored_game(holding(HANGS_A_ROOK, Failure::ROOK_CAPTURED)).cause == "The cause.");
  CHECK(stored_game(holding(unanswered, Failure::HANG)).failure == Failure::HANG);
  CHECK(judge_input(unanswered) == sample_file("game.in"));  // With the reply that it hangs on.

  const auto refused = [](const Result& result, const char* why) {
    CHECK_THROWS_WITH(stored_game(result), Containing(why));
  };
  const auto edited = [](auto edit) {
    Game game = SAMPLE;
    edit(game);
    return holding(game);
  };
  refused(Result{}, "no game");
  refused(holding(SAMPLE, Failure::STALEMATE), "Move 5 mates");
  refused(holding(HANGS_A_ROOK), "lets Black take");
  refused(holding(broken_off, Failure::TOO_LONG), "Move 4 has no legal reply");
  refused(holding(broken_off, Failure::ENDLESS), "should end as \"endless\"");
  refused(holding(unanswered), "White has no move");
  refused(edited([](Game& game) { game.replies[0] = {1, 0}; }), "Move 1 has no legal reply");
  refused(edited([](Game& game) { game.moves[1].step.y = 1; }), "At move 2");
  refused(edited([](Game& game) { game.moves.push_back({KING, {1, 0}}); }), "Move 5 mates");
}

TEST_CASE("the stubborn defender never walks into a mate that it can avoid", "[notation]") {
  const auto allows_mate = [](const Position& p) {
    for (const Piece piece : {ROOK1, ROOK2, KING}) {
      for (int n = -9; n <= 9; ++n) {
        for (const Square step : {Square{n, 0}, Square{0, n}, Square{n, n}, Square{n, -n}}) {
          const Move move{piece, step};
          if (is_legal(p, move) && status(after(p, move)) == Status::MATE) return true;
        }
      }
    }
    return false;
  };
  int escapes = 0;
  for (int i = 0; i < 49 * 49; i += 3) {
    const Position p{{i % 7 - 3, i / 7 % 7 - 3}, {i / 49 % 7 - 3, i / 343 - 3}, {2, i % 2}};
    if (!is_legal_start(p) || status(p) != Status::PLAYING) continue;
    const Square step = defend_stubbornly({}, place(p, {5, -7}));
    REQUIRE(replies(p).contains(step));
    int fatal = 0;
    for (const Square other : replies(p)) fatal += allows_mate(after_reply(p, other)) ? 1 : 0;
    if (fatal == 0 || fatal == replies(p).size()) continue;
    REQUIRE_FALSE(allows_mate(after_reply(p, step)));
    ++escapes;
  }
  CHECK(escapes > 0);
}

TEST_CASE("the stubborn defender runs away, unless it can keep a loop going", "[notation]") {
  const Board start{{0, 0}, {20, 20}, {30, 30}, {9, 0}};
  const Game loop{
      start, {{ROOK1, {0, 1}}, {ROOK2, {0, 1}}, {ROOK2, {0, -1}}}, {}, {{1, 0}, {-1, 0}}};
  const Board again = after(start, loop.moves[0]);
  CHECK(defend_stubbornly({}, again).x == -1);
  CHECK(defend_stubbornly(loop, again) == Square{1, 0});
  CHECK(stored_game(holding(loop, Failure::ENDLESS)).failure == Failure::ENDLESS);
}
