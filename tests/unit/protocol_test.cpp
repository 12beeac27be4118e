// Reading moves from a solution's output.
#include "verifier/referee/protocol.hpp"
#include "reports/notation.hpp"
#include "tests/support/catch.hpp"

using namespace kinghunt;
using namespace std::string_literals;

namespace {

using Heard = MoveReader::Heard;
using Lines = std::vector<std::string>;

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

}  // namespace

TEST_CASE("a solution's output is heard alike however it is cut", "[protocol]") {
  const std::size_t piece = GENERATE(1U, 2U, 7U, 1U << 20);
  CHECK(hear("R1 0 -12\nK 1 1\n", piece) == Lines{"R1 0 -12", "K 1 1"});
  CHECK(hear("\r\n R2\t100\r\n0 K -1 0", piece) == Lines{"R2 100 0", "K -1 0"});
  CHECK(hear("K -2147483648 0\n\n", piece) == Lines{"K -2147483648 0"});
  CHECK(hear(" \n", piece).empty());

  for (const auto& [output, fault] : std::vector<std::pair<std::string, std::string>>{
           {"Hello world\n", "\"Hello\" where R1, R2 or K was due"},
           {"K\v1 0\n", R"("K\x0b1" where)"},
           {"K 1 0\f\n", "was due for dy"},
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

TEST_CASE("a move counts only once something follows it", "[protocol]") {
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
