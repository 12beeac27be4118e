// The prelude of a certified submission, as real processes: each way to read and print, each
// compiler and standard, and the orientation itself.
#include "verifier/toolchain/prelude.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "reports/notation.hpp"
#include "strategy/adapter.hpp"
#include "tests/support/commands.hpp"
#include "verifier/toolchain/native.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

// A way to read a number and to print a move. The program around it ends without flushing.
struct IoForm {
  const char* file;
  const char* head;
  const char* get;
  const char* put;
};

constexpr const char* STDIO = "#include <stdio.h>\n";
constexpr const char* IOSTREAM = "#include <iostream>\nusing namespace std;\n";
constexpr const char* BY_SCANF = R"(if (scanf("%d", &n) != 1) n = 99;)";
constexpr const char* BY_PRINTF = R"(printf("%s %d %d\n", name, x, y); fflush(stdout);)";
constexpr const char* BY_CIN = "cin >> n;";

std::string by_characters(const char* next) {
  return fmt::format(R"(int c, sign = 1; while ((c = {0}) < '-') {{}}
      if (c == '-') sign = -1, c = {0};
      for (; c >= '0'; c = {0}) n = 10 * n + sign * (c - '0');)",
                     next);
}

// Prints the first rook's square as a move of that rook, and Black's reply as the king's move.
std::string echo_program(const IoForm& form) {
  return fmt::format(R"({}
void end(int) __asm__("_exit");
static int get(void) {{ int n = 0; {{ {} }} return n; }}
static void put(const char* name, int x, int y) {{ {} }}
signed main(void) {{
  int a[10], i;
  for (i = 0; i < 8; ++i) a[i] = get();
  put("R1", a[2], a[3]);
  for (; i < 10; ++i) a[i] = get();
  put("K", a[8], a[9]);
  end(0);
  return 0;
}}
)",
                     form.head, form.get, form.put);
}

std::string with_prelude(const Sandbox& box, const std::string& file, const std::string& code,
                         const PreludeOptions& options = {}) {
  box.write(file, code);
  Compiler compiler = judge_compiler(file, {});
  std::erase(compiler.command, "-DONLINE_JUDGE");
  return SolutionSource(box.path(file), LocalOptions(compiler)).behind_prelude(options);
}

void build_behind_prelude(const Sandbox& box, const std::string& file, const std::string& code,
                          const Command& compiler) {
  box.write("sent-" + file, with_prelude(box, file, code));
  const Ran built = box.run(compiler + Command{"sent-" + file, "-o", "sent"});
  INFO(built.err);
  REQUIRE(built.exit_code == 0);
}

void build_form(const Sandbox& box, const IoForm& form) {
  build_behind_prelude(box, form.file, echo_program(form),
                       {std::string_view(form.file).ends_with(".c") ? "cc" : "c++"});
}

// The board is turned and the rooks are swapped.
const Board ECHO_START = parse_board("3 2 -9 10 -7 -10 5 -8");

std::string echoed(const Sandbox& box) {
  return box.run({box.path("sent")}, to_text(ECHO_START) + "\r\n1 -1\n").out;
}

std::string first_echo() {
  Adapter adapter(ECHO_START);
  return to_text(adapter.play({ROOK1, adapter.position().rook1})) + '\n';
}

void check_forms(std::initializer_list<IoForm> forms) {
  const Sandbox box;
  for (const IoForm& form : forms) {
    CAPTURE(form.head, form.get, form.put);
    build_form(box, form);
    CHECK(echoed(box) == first_echo() + "K 1 -1\n");
  }
}

}  // namespace

TEST_CASE("the prelude takes each way to read and print in C", "[certify]") {
  REQUIRE(orient(relative(ECHO_START)).swaps_rooks);
  REQUIRE(orient(relative(ECHO_START)).symmetry.index >= 4);
  check_forms({
      {"a.c", STDIO, BY_SCANF, BY_PRINTF},
      {"a.c", STDIO,
       R"(long l; short s; if (0) scanf("%hd", &s); fscanf(stdin, " %ld", &l); n = l;)",
       R"(fprintf(stdout, "%s\t%lld  %2d\r\n", name, (long long)x, y); fflush(0);)"},
      {"a.c", STDIO, R"(char w[9]; scanf("%8s%*c", w); sscanf(w, "%d", &n);)",
       R"(char t[30]; sprintf(t, "%s %d %d", name, x, y); puts(t); fflush(stdout);)"},
      {"a.c", STDIO, by_characters("getchar()").c_str(),
       R"(fputs(name, stdout); fflush(stdout); putchar(' '); printf("%d", x); fflush(stdout);
          putc(' ', stdout); printf("%d", y); fputc('\n', stdout); fflush(stdout);)"},
      {"a.c", "#include <stdio.h>\n#define getchar getchar_unlocked\n",
       by_characters("getchar()").c_str(),
       R"(char t[30]; fwrite_unlocked(t, 1, sprintf(t, "%s %d %d\n", name, x, y), stdout);
          fflush_unlocked(stdout);)"},
      {"a.c", "#include <stdio.h>\nint one(void) { char c; fread(&c, 1, 1, stdin); return c; }\n",
       by_characters("one()").c_str(),
       R"(setvbuf(stdout, 0, _IOLBF, 0); __builtin_printf("%s %d %d\n", name, x, y);)"},
      {"a.c", STDIO, R"(if (!feof(stdin)) ungetc(getc(stdin), stdin); scanf("%i", &n);)",
       R"(setbuf(stdout, 0); printf("%s %d %d\n", name, x, y);)"},
      {"a.c", "#include <stdio.h>\n#include <stdlib.h>\nchar line[99], *at = line;\n",
       "if (*at <= '\\r') at = fgets(line, 99, stdin); n = strtol(at, &at, 10);", BY_PRINTF},
      {"a.c", "#include <stdio.h>\n#include <stdlib.h>\nchar *line, *at = \"\"; size_t room;\n",
       "if (*at <= '\\r') getline(&line, &room, stdin), at = line; n = strtol(at, &at, 10);",
       BY_PRINTF},
      {"a.c",
       "#include <stdio.h>\n#include <unistd.h>\nint one(void) { char c; read(0, &c, 1); return c; "
       "}",
       by_characters("one()").c_str(),
       R"(char t[30]; write(1, t, sprintf(t, "%s %d %d\n", name, x, y));)"},
      {"a.c", "\xEF\xBB\xBF#include <stdio.h>\r\n#define A \\\r\n 1\r\n/* \xD0\xAF */\r\n",
       BY_SCANF, BY_PRINTF},
      {"a.c", "#include <stdio.h>\nint read, write, time, index, link, div, cin, buffer, next;\n",
       BY_SCANF, BY_PRINTF},
  });
}

TEST_CASE("the prelude takes each way to read and print in C++", "[certify][slow]") {
  check_forms({
      {"a.cpp", "#include <cstdio>\n", R"(std::scanf("%d", &n);)",
       R"(std::printf("%s %d %d\n", name, x, y); std::fflush(stdout);)"},
      {"a.cpp", "#include <iostream>\nusing std::cout;\n", "std::cin >> n;",
       R"(cout << std::unitbuf << std::string(name) << ' ' << short(x) << " " << double(y) << "\n";)"},
      {"a.cpp",
       "#define _ ios::sync_with_stdio(0); cin.tie(0);\n#include <iostream>\nusing namespace std;\n"
       "#define int long long\n",
       "_ cin >> n;", R"(cout << name << ' ' << x << ' ' << y << '\n'; cout.flush();)"},
      {"a.cpp",
       "#include <iostream>\nusing namespace std;\nint one(istream& in) { int n; in >> n; return "
       "n; }\n"
       "void print(ostream& out, int n) { out << ' ' << n; }\n",
       "n = one(cin);", "cout << name; print(cout, x); print(cout, y); endl(cout);"},
      {"a.cpp", IOSTREAM, by_characters("cin.get()").c_str(),
       R"(cout.write(name, 1) << name + 1; printf(" %d %d\n", x, y); cerr << "flushes cout";)"},
      {"a.cpp",
       "#include <iostream>\n#include <sstream>\nusing namespace std;\nstringstream words;\n",
       "string s; while (!(words >> n)) getline(cin, s), words = stringstream(s);",
       "const char gap = ' '; const int zero = 0; cout << name; [] { cout << gap; }();"
       "cout << x + zero << gap << y << endl;"},
      {"a.cpp",
       "#define _GLIBCXX_DEBUG\n#include <iostream>\n#include <iterator>\n#include <vector>\n"
       "using namespace std;\n__debug::vector<int> checked = vector<int>();\n"
       "int input, output, buffer, shared, integer, simple;\n",
       "n = *istream_iterator<int>(cin);",
       "cout << name << ' ' << x << ' ' << y << '\\n' << flush;"},
  });
}

TEST_CASE("the prelude flushes only where the solution would", "[certify][slow]") {
  const Sandbox box;
  const char* unflushed = R"(cout << name << ' ' << x << ' ' << y << '\n';)";
  build_form(box, {"a.c", STDIO, BY_SCANF, R"(printf("%s %d %d\n", name, x, y);)"});
  CHECK(echoed(box).empty());
  build_form(box, {"a.cpp", IOSTREAM, BY_CIN, unflushed});
  CHECK(echoed(box) == first_echo());
  build_form(box, {"a.cpp", IOSTREAM, "cin.tie(0); cin >> n;", unflushed});
  CHECK(echoed(box).empty());
  build_form(box, {"a.cpp", IOSTREAM, "ios::sync_with_stdio(false); cin.tie(0); cin >> n;",
                   R"(cout << name << ' ' << x << ' ' << y << '\n'; fflush(stdout);)"});
  CHECK(echoed(box).empty());
}

TEST_CASE("the prelude passes on no move that it has not turned back", "[certify]") {
  const Sandbox box;
  for (const char* put : {R"(printf("%s%70s", name, ""); fflush(stdout); printf("%d %d\n", x, y);)",
                          R"(printf("%s %+d 0%d\n", name, x, y);)"}) {
    build_form(box, {"a.c", STDIO, BY_SCANF, (put + std::string("fflush(stdout);")).c_str()});
    CHECK(echoed(box).starts_with("?\n"));
  }
}

TEST_CASE("a solution behind the prelude sees the end of its input", "[certify]") {
  const Sandbox box;
  build_behind_prelude(box, "a.c", R"(#include <stdio.h>
int main(void) { int n = 0; while (!feof(stdin) && n < 99) getchar(), ++n; return n < 99; })",
                       {"cc"});
  CHECK(box.run({box.path("sent")}, "0 0 1 2 3 4 5 0").exit_code == 1);
}

TEST_CASE("the prelude builds without a warning in every standard", "[certify][slow]") {
  const Sandbox box;
  const std::string stdio = echo_program(
      {"", "#include <stdio.h>\n#include <time.h>\n",
       "if (time(0) < 0) setbuf(stdout, 0), puts(\"\"); n = getchar(); ungetc(n, stdin);"
       "if (scanf(\"%d\", &n) != 1) n = 99;",
       BY_PRINTF});
  box.write("all.c", with_prelude(box, "a.c", stdio, {10, true}));
  box.write(
      "all.cpp",
      with_prelude(box, "a.cpp", "#include <iostream>\nvoid f(int n) { std::cin >> n; }\n" + stdio,
                   {10, true}));
  for (const auto& [c, cpp] : {std::pair{"gcc", "g++"}, {"clang", "clang++"}}) {
    if (box.run({"sh", "-c", "command -v $0", cpp}).exit_code != 0) continue;
    for (const std::string standard : {"c89", "c99", "gnu2x", "c++98", "c++11", "c++2b"}) {
      const bool is_cpp = standard.starts_with("c++");
      const Ran built = box.run({is_cpp ? cpp : c, "-std=" + standard, "-Wall", "-Wextra",
                                 "-Wshadow", "-Werror", "-c", is_cpp ? "all.cpp" : "all.c"});
      CAPTURE(c, standard, built.err);
      CHECK(built.exit_code == 0);
    }
  }
}

TEST_CASE("the prelude works without glibc's own calls", "[certify]") {
  const Sandbox box;
  build_behind_prelude(box, "a.c", echo_program({"", STDIO, BY_SCANF, BY_PRINTF}),
                       {"cc", "-DKINGHUNT_PORTABLE", "-Wall", "-Werror"});
  CHECK(echoed(box) == first_echo() + "K 1 -1\n");
}

TEST_CASE("the prelude orients every start as the adapter does", "[certify][slow]") {
  const Sandbox box;
  // White stands anywhere within 6 of Black, which gives every order that six numbers and their
  // negatives can have.
  std::string text = with_prelude(box, "a.cpp", R"(#include "ADAPTER"
int main() {
  using namespace kinghunt;
  for (int code = 0; code < 13 * 13 * 13 * 13 * 13 * 13; ++code) {
    int n[8] = {3, -4};
    for (int i = 2, rest = code; i < 8; ++i, rest /= 13) n[i] = n[i % 2] + rest % 13 - 6;
    const Board start{{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}, {n[6], n[7]}};
    if (start.king == start.black || start.rook1 == start.rook2) continue;
    PRIVATE_orient(n);
    const Frame frame{Symmetry{PRIVATE_symmetry}, PRIVATE_swaps_rooks != 0};
    const Position seen{{n[2], n[3]}, {n[4], n[5]}, {n[6], n[7]}};
    int step[2] = {n[2], n[3]};
    PRIVATE_turn_back(step);
    if (n[0] != 0 || n[1] != 0 || seen != Adapter(start).position() ||
        seen != frame.view(relative(start)) ||
        frame.symmetry(Square{step[0], step[1]}) != seen.rook1) return 1;
  }
}
)");
  boost::replace_all(text, "#pragma GCC poison", "//");
  boost::replace_all(text, "PRIVATE_", "kinghunt_");
  boost::replace_all(text, "ADAPTER", source_path("strategy/adapter.hpp").string());
  box.write("all.cpp", text);
  const Ran built = box.run({"c++", "-std=c++20", "-O1", "all.cpp", "-o", "all"});
  INFO(built.err);
  REQUIRE(built.exit_code == 0);
  CHECK(box.run({box.path("all")}).exit_code == 0);
}
