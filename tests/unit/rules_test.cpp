#include "strategy/rules.hpp"

#include <climits>
#include <random>
#include <set>

#include "strategy/adapter.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/reference.hpp"
#include "verifier/audit/chess.hpp"
#include "verifier/players/strategy/oriented_starts.hpp"
#include "verifier/search/start_count.hpp"

using namespace kinghunt;

namespace {

// Any three squares near Black, legal or not.
template <class Check>
void for_random_positions(int count, Check check) {
  std::mt19937 random(2027);
  const auto near = [&] { return static_cast<int>(random() % 9) - 4; };
  for (int i = 0; i < count; ++i)
    check(Position{{near(), near()}, {near(), near()}, {near(), near()}});
}

chess::Men men_of(const Position& p) {
  return {{{0, 0}, {p.rook1.x, p.rook1.y}, {p.rook2.x, p.rook2.y}, {p.king.x, p.king.y}}};
}

bool can_occur(const Position& p) {
  return std::set{Square{0, 0}, p.rook1, p.rook2, p.king}.size() == 4 && distance(p.king) > 1;
}

}  // namespace

TEST_CASE("the rules agree with the audit's on Black's replies and on starts", "[rules]") {
  for_random_positions(20'000, [](const Position& p) {
    const chess::Men men = men_of(p);
    REQUIRE(is_legal_start(p) == chess::is_start(men));
    if (!can_occur(p)) return;
    std::vector<Square> expected;
    for (const chess::Point step : chess::DIRECTIONS) {
      if (chess::black_may(men, step))
        expected.push_back({static_cast<int>(step.x), static_cast<int>(step.y)});
    }
    std::vector<Square> found;
    for (const Square step : replies(p)) found.push_back(step);
    REQUIRE((found == expected));
  });
}

TEST_CASE("the rules agree with the audit's on White's moves", "[rules]") {
  for_random_positions(2'000, [](const Position& p) {
    if (!is_legal_start(p)) return;
    int disagreements = 0;
    for (const Piece piece : {ROOK1, ROOK2, KING}) {
      for (const int x : {-101, -100, -7, -3, -2, -1, 0, 1, 2, 4, 100, 101}) {
        for (const int y : {-101, -100, -4, -2, -1, 0, 1, 2, 3, 7, 100, 101}) {
          const bool expected =
              chess::white_may(men_of(p), static_cast<chess::Man>(piece + 1), {x, y});
          if (is_legal(p, {piece, {x, y}}) != expected) ++disagreements;
        }
      }
    }
    REQUIRE(disagreements == 0);
  });
}

TEST_CASE("the quick status of a quiet position is the true one", "[rules]") {
  std::vector<Square> squares;
  for (int x = -4; x <= 4; ++x) {
    for (int y = -4; y <= 4; ++y) squares.push_back({x, y});
  }
  int disagreements = 0;
  for (const Square rook1 : squares) {
    for (const Square rook2 : squares) {
      for (const Square king : squares) {
        const Position p{rook1, rook2, king};
        if (status(p) != status(p, replies(p))) ++disagreements;
      }
    }
  }
  CHECK(disagreements == 0);
}

TEST_CASE("each foul names the rule that is broken", "[rules]") {
  const Position p{{3, 1}, {5, 1}, {2, 0}};
  CHECK(foul(p, {ROOK1, {0, 0}}) == Foul::NO_STEP);
  CHECK(foul(p, {ROOK1, {1, 1}}) == Foul::NOT_STRAIGHT);
  CHECK(foul(p, {ROOK1, {2, 0}}) == Foul::OCCUPIED);
  CHECK(foul(p, {ROOK1, {3, 0}}) == Foul::JUMP);
  CHECK(foul(p, {ROOK1, {0, 101}}) == Foul::TOO_FAR);
  CHECK(foul(p, {ROOK1, {0, INT_MIN}}) == Foul::TOO_FAR);
  CHECK(foul(p, {KING, {INT_MAX, 0}}) == Foul::TOO_FAR);
  CHECK(foul(p, {KING, {1, 1}}) == Foul::OCCUPIED);
  CHECK(foul(p, {KING, {-1, 1}}) == Foul::KINGS_TOUCH);
  CHECK(foul(p, {static_cast<Piece>(3), {1, 0}}) == Foul::NO_PIECE);
  CHECK(foul({{3, 0}, {5, 1}, {2, 2}}, {ROOK1, {-4, 0}}) == Foul::JUMP);
}

TEST_CASE("the statement's sample game ends in mate under both sets of rules", "[rules]") {
  const Game game{
      {{3, 2}, {0, 3}, {2, 0}, {1, 0}},
      {{ROOK2, {2, 0}}, {ROOK1, {4, 0}}, {ROOK2, {0, 1}}, {KING, {1, 0}}, {ROOK2, {0, 1}}},
      {},
      {{0, -1}, {-1, 1}, {1, 0}, {-1, 0}}};
  CHECK(!test::reference_ending(game));
  Position p = relative(game.start);
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    REQUIRE(is_legal(p, game.moves[i]));
    p = after(p, game.moves[i]);
    if (i == game.replies.size()) break;
    REQUIRE(replies(p).contains(game.replies[i]));
    p = after_reply(p, game.replies[i]);
  }
  CHECK(status(p) == Status::MATE);
}

TEST_CASE("the adapter shows all sixteen images of a start alike, and follows the game",
          "[rules]") {
  for_random_positions(2'000, [](const Position& p) {
    if (!is_legal_start(p)) return;
    const Position seen = orient(p).view(p);
    REQUIRE((0 <= seen.king.y && seen.king.y <= seen.king.x && seen.rook2 < seen.rook1));
    for (int image = 0; image < 2 * SYMMETRIES; ++image) {
      Board board = place(Frame{Symmetry{image / 2}, image % 2 == 1}.view(p), {3, -7});
      const Frame frame = orient(relative(board));
      Adapter adapter(board);
      REQUIRE((adapter.position() == seen));
      for (const Piece piece : {ROOK1, ROOK2, KING}) {
        board = after_reply(after(board, adapter.play({piece, {1, 2}})), {0, 1});
        adapter.reply({0, 1});
      }
      REQUIRE((adapter.position() == frame.view(relative(board))));
    }
  });
}

TEST_CASE("the starts are counted and enumerated as published", "[rules]") {
  struct Known {
    int radius;
    std::uint64_t starts;
    std::uint64_t oriented;
  };
  CHECK(count_starts(10) == 30'383'227'560);
  CHECK(count_starts(15) == 739'885'055'040);
  for (const Known& known : {Known{1, 264, 17},
                             {2, 101'960, 2'966},
                             {3, 2'498'160, 40'250},
                             {5, 134'189'880, 946'167}}) {
    const OrientedStarts starts(known.radius);
    Known found{};
    std::uint64_t misplaced = 0;
    for (int shell = 1; shell <= known.radius; ++shell) {
      for (int chunk = 0; chunk < starts.chunks(shell); ++chunk) {
        starts.for_each(shell, chunk, [&](const Position& p, Square black, std::uint64_t weight) {
          found.starts += weight;
          ++found.oriented;
          const Board b = OrientedStarts::board(p, black);
          const int radius =
              std::max({distance(b.black), distance(b.rook1), distance(b.rook2), distance(b.king)});
          if (radius != shell || !is_legal_start(p) || Adapter(b).position() != p) ++misplaced;
        });
      }
    }
    CHECK(count_starts(known.radius) == known.starts);
    CHECK(found.starts == known.starts);
    CHECK(found.oriented == known.oriented);
    CHECK(misplaced == 0);
  }
}
