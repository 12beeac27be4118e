#include "tests/benchmark/faults/faults.hpp"

#include <filesystem>
#include <stdexcept>

#include "tests/support/sandbox.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt::bench {
namespace {

using Edits = std::vector<Edit>;

Edit before(const std::string& anchor, const std::string& text) { return {anchor, text + anchor}; }

Edits operator+(Edits first, const Edits& second) {
  first.append_range(second);
  return first;
}

// Each of these makes a solution play an illegal move when a condition holds. It may use B for the
// black king, w[0] to w[2] for White's pieces, i for the one about to move, and n for the move's
// number. Only a condition with n gives the solution a counter.
bool counts(const std::string& condition) { return condition.starts_with("n "); }

Edits cpp_when(const std::string& condition) {
  const std::string counter = counts(condition) ? "static int n; ++n; " : "";
  return {before("    cout << NAME[i]", counter + "if (" + condition + ") to = w[i];\n")};
}

Edits python_when(const std::string& condition) {
  return {before("        c = list(map", "        self.n = 0\n"),
          before("        print(NAMES[i]",
                 "        B, w = self.black, self.w\n        n = self.n = self.n + 1\n        if " +
                     condition + ":\n            to = w[i]\n")};
}

Edits pascal_when(const std::string& condition) {
  const std::string counter = counts(condition.substr(1)) ? "inc(n); " : "";
  return {before("  i, h, v,", "  n: longint;\n"),
          before("  writeln(Names[i]", counter + "if " + condition + " then dest := w[i];\n")};
}

Edits java_when(const std::string& condition) {
  return {before("    static Pt B;", "    static int n;\n"),
          before("        System.out.println(",
                 "++n; if (" + condition + ") { x = w[i].x; y = w[i].y; }\n")};
}

// The C++ solution keeps every position of the game, and then runs `check`.
Edits cpp_history(const std::string& check) {
  return {before("void go(", "vector<array<Pt, 4>> history;\n"),
          before("    cout << NAME[i]", "history.push_back({B, w[0], w[1], w[2]});\n" + check)};
}

// The C++ solution first searches for a mate in one or two moves. It still wins.
Edits cpp_search() {
  return {before("int main() {", R"(
int mover; Pt target;
bool mates(int moves) {
    if (dist(B, w[2]) > 2 * moves) return false;
    for (int i = 0; i < 3; i++) for (int k = 0; k < 9; k++) {
        Pt old = w[i], step = {k % 3 - 1, k / 3 - 1}, to = old + step;
        if (i < 2) to = step.y > 0 ? Pt{B.x + step.x, old.y} : Pt{old.x, B.y + step.x};
        if (to == old || (i < 2 ? step.y == 0 || !canGo(i, to) : dist(to, B) < 2)) continue;
        if (to == w[0] || to == w[1] || !safe(i, to)) continue;
        w[i] = to;
        bool forced = true;
        for (int r = 0; r < 9 && forced; r++) {
            Pt from = B, reply = B + Pt{r % 3 - 1, r / 3 - 1};
            if (reply == B || attacked(reply)) continue;
            B = reply;
            forced = moves > 1 && mates(moves - 1);
            B = from;
        }
        w[i] = old;
        if (forced) return mover = i, target = to, true;
    }
    return false;
}
)"),
          before("        Pt K = w[2];",
                 "if (mates(1) || mates(2)) { go(mover, target); continue; }\n")};
}

std::vector<Fault> cpp_faults() {
  return {
      {"rim-sentinel.cpp",
       {{"bool hangs = false, moves", "const Pt NONE = {-10, -10}; Pt hanging = NONE; bool moves"},
        {"hangs = true", "hanging = p"},
        {"!hangs", "hanging == NONE"}}},
      {"rim-three-corners.cpp",
       cpp_when("w[0] == Pt{10, -10} && w[1] == Pt{-10, 10} && w[2] == Pt{10, 10} && B.x < -5")},
      {"rim-far-stray.cpp", cpp_when("B.x > 28 && B.y < -5")},
      {"opening-knight-moves.cpp",
       cpp_when(
           "w[0] - B == Pt{1, 2} && w[1] - B == Pt{-2, 1} && w[2] - B == Pt{2, -3} && B.x > 4")},
      {"opening-diagonal.cpp",
       cpp_when("w[0] - B == Pt{7, 7} && w[1] - B == Pt{-3, -3} && w[2].x - B.x == w[2].y - B.y")},
      {"middle-one-square.cpp", cpp_when("B == Pt{9, -23}")},
      {"middle-one-orientation.cpp",
       cpp_when("B - w[2] == Pt{-13, 5} && w[0].y == B.y + 9 && w[0].x == -FAR")},
      {"late-long-game.cpp", cpp_history("assert(history.size() < 79);\n")},
      {"late-one-orientation.cpp", cpp_when("n >= 70 && B.x < w[2].x && B.y < w[2].y")},
      {"history-same-square.cpp", cpp_history("assert(count_if(history.begin(), history.end(),"
                                              " [](auto& h) { return h[0] == B; }) < 10);\n")},
      {"history-straight-run.cpp",
       cpp_history("int n = history.size();"
                   "assert(n < 21 || !(B - history[n - 21][0] == Pt{20, 0}));\n")},
      {"search-small-board.cpp",
       cpp_search() +
           Edits{before("        w[i] = to;\n        bool forced",
                        "static array<bitset<59>, 59> on; on.at(B.x + 29).set(B.y + 29);\n")}},
      {"search-cache-key.cpp",
       cpp_search() +
           Edits{{"go(mover, target);",
                  "go(mover, (B.x & 31) == 19 && (B.y & 31) == 13 ? w[mover] : target);"}}},
      // It waits while Black steps to and fro, but only 60 times. So Black must stall, then run.
      {"search-stall.cpp",
       cpp_search() + cpp_history("") +
           Edits{
               before("        Pt K = w[2];",
                      "static int waits; size_t n = history.size();"
                      "if (n > 3 && history[n - 2][0] == B && dist(B, w[2]) < 4 && waits++ < 60 &&"
                      "    tryGo(h, {w[h].x ^ 1, w[h].y})) continue;\n")}},
      {"search-late.cpp", cpp_search() + cpp_when("n == 72")},
  };
}

std::vector<Fault> python_faults() {
  return {
      {"opening-through-king.py", {{" and not on_path(r, p, king)", ""}}},
      {"opening-both-rooks-close.py",
       python_when("n == 1 and w[0] == (B.x - 1, B.y + 1) and w[1] == (B.x + 1, B.y - 1) and "
                   "w[2] == (B.x + 2, B.y + 2)")},
      {"opening-one-file.py", python_when("n == 1 and w[0].x == w[1].x == w[2].x == B.x + 1 and "
                                          "w[1].y < w[2].y < w[0].y and w[0].y == B.y + 1")},
      {"opening-second-move.py",
       python_when(
           "n == 2 and w[0].x == -FAR and w[1] == (B.x + 1, B.y + 1) and w[2].x < B.x - 5")},
      {"rim-sentinel.py",
       {{"any(p in self.w[:2] for", "any(p in self.w[:2] and p != (10, -10) for"}}},
      {"rim-kings-apart.py", python_when("B == (10, 10) and w[2] == (-10, -10) and w[1].y == 0")},
      {"rim-small-board.py", python_when("B.y <= -29")},
      {"middle-one-orientation.py",
       python_when("(B.x - w[2].x, B.y - w[2].y) == (-2, 2) and w[1].y == B.y + 1 and "
                   "w[0].x == B.x - 1 and B.x > 12")},
      {"middle-one-square.py", python_when("B == (-14, 16) and i == 2")},
      {"late-long-game.py", python_when("n == 72")},
      {"late-one-orientation.py", python_when("n > 55 and B.x < 0 and B.y > 0")},
      {"history-same-square.py",
       {before("        c = list(map", "        self.trail = []\n"),
        before("        print(NAMES[i]",
               "        self.trail.append(self.black)\n"
               "        assert self.trail.count(self.black) < 10\n")}},
  };
}

std::vector<Fault> pascal_faults() {
  return {
      {"opening-through-king.pas", {{" and not OnPath(w[j], q, w[2])", ""}}},
      {"opening-shielded-rook.pas",
       pascal_when("(w[1].y = B.y) and (w[1].x = B.x - 9) and (w[2].y = B.y) and "
                   "(w[2].x = B.x - 8) and (Dist(w[0], B) = 1)")},
      {"opening-mirrored-rooks.pas",
       pascal_when("(w[0].x = -w[1].x) and (w[0].y = -w[1].y) and Same(B, P(0, 0)) and "
                   "(w[2].y = 10)")},
      {"rim-sentinel.pas",
       {{"if Same(q, w[0]) or Same(q, w[1])",
         "if (Same(q, w[0]) or Same(q, w[1])) and not Same(q, P(10, 10))"}}},
      {"rim-one-edge.pas",
       pascal_when("(w[0].x = -10) and (w[1].x = -10) and (w[2].x = -10) and (B.x = 10) and "
                   "(B.y = w[2].y)")},
      {"rim-small-board.pas", pascal_when("(B.x < -29)")},
      {"middle-one-orientation.pas",
       pascal_when("(B.x - w[2].x = 9) and (B.y - w[2].y = -17) and (w[1].x = B.x + 1)")},
      {"late-long-game.pas", pascal_when("(n = 75)")},
      {"late-one-square.pas", pascal_when("(n > 50) and (B.x = 5) and (B.y > 15)")},
      {"history-small-array.pas",
       {before("  i, h, v,", "  n: longint; trail: array[1..64] of Pt;\n"),
        before("  writeln(Names[i]", "inc(n); {$R+} trail[n] := B; {$R-}\n")}},
  };
}

std::vector<Fault> java_faults() {
  return {
      {"opening-through-king.java", {{" && !onPath(w[j], p, w[2])", ""}}},
      {"opening-rooks-side-by-side.java",
       java_when("n == 1 && w[0].x == B.x + 1 && w[1].x == B.x + 2 && w[0].y == B.y - 1 && "
                 "w[1].y == w[0].y && w[2].y == B.y")},
      {"opening-third-move.java",
       java_when("n == 3 && w[0].x == -FAR && w[1].y == -FAR && B.x == w[2].x")},
      {"rim-sentinel.java", {{"hangs = true", "hangs |= p.x != -10 || p.y != 10"}}},
      {"rim-both-rooks.java",
       java_when("w[0].is(new Pt(10, 10)) && w[1].is(new Pt(-10, -10)) && B.y == 9")},
      {"rim-small-board.java",
       {before("    static Pt B;", "    static int[][] seen = new int[59][59];\n"),
        before("        System.out.println(", "seen[B.x + 29][B.y + 29]++;\n")}},
      {"middle-one-orientation.java",
       java_when("B.x - w[2].x == -7 && B.y - w[2].y == 15 && w[0].y == B.y + 1")},
      {"late-long-game.java", java_when("n == 70")},
      {"late-one-orientation.java", java_when("n > 55 && B.x > w[2].x && B.y < w[2].y && B.y < 0")},
      {"history-straight-run.java",
       {before("    static Pt B;", "    static StringBuilder trail = new StringBuilder();\n"),
        before(
            "        B = new Pt(B.x + dx",
            "if (trail.append(3 * dx + dy + 4).indexOf(\"111111111111111111\") >= 0) return;\n")}},
  };
}

}  // namespace

std::string Fault::source() const {
  const std::string extension = std::filesystem::path(file).extension();
  std::string text = read_file(test::source_path("tests/fixtures/ordinary/ordinary" + extension));
  for (const Edit& edit : edits) {
    const std::size_t at = text.find(edit.old_text);
    if (at == std::string::npos) throw std::logic_error(file + " lacks " + edit.old_text);
    text.replace(at, edit.old_text.size(), edit.new_text);
  }
  return text;
}

std::vector<Fault> rare_faults() {
  std::vector<Fault> all;
  for (const auto& some : {cpp_faults(), python_faults(), pascal_faults(), java_faults()})
    all.append_range(some);
  return all;
}

}  // namespace kinghunt::bench
