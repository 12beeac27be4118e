// kinghunt interactor: referees one game inside a judge, and reports in that judge's way.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <pugixml.hpp>
#include <sstream>

#include "reports/input_error.hpp"
#include "reports/jury_log.hpp"
#include "reports/notation.hpp"
#include "reports/result.hpp"
#include "reports/text.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/referee/defender.hpp"
#include "verifier/referee/piped_solution.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

struct InteractorOptions {
  std::string dialect;  // The name of one of DIALECTS.
  Arguments arguments;
  int max_moves = CONTEST_MOVE_LIMIT;
};

// The judge has its own time limits. This one only keeps the interactor from waiting for ever.
constexpr std::chrono::seconds PATIENCE{10};
constexpr std::size_t MAX_INPUT_BYTES = 1 << 20;

enum Ruling : std::size_t { ACCEPTED, WRONG, BAD_FORMAT, JUDGES_FAULT };
template <class T>
using PerRuling = std::array<T, JUDGES_FAULT + 1>;

constexpr PerRuling<std::string_view> HEADINGS = {"ok", "wrong answer", "wrong output format",
                                                  "FAIL"};
constexpr PerRuling<const char*> XML_OUTCOMES = {"accepted", "wrong-answer", "presentation-error",
                                                 "fail"};

struct Judgement {
  Ruling ruling;
  std::string message;
  std::string log;

  [[nodiscard]] std::string line() const {
    return fmt::format("{} {}\n", HEADINGS.at(ruling), message);
  }
};

// In place rather than by renaming: a judge may have made the file itself, or pass /dev/null.
void write(const fs::path& path, std::string_view text, std::ios::openmode mode = std::ios::trunc) {
  if (!(std::ofstream(path, mode) << text << std::flush)) {
    throw InputError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  }
}

// With no game played, the arguments may be in the wrong order, so the file is only made to exist.
void write_output(const Arguments& arguments, const Judgement& judgement) {
  write(arguments[1], judgement.log, judgement.log.empty() ? std::ios::app : std::ios::trunc);
}

void write_output_and_report(const Arguments& arguments, const Judgement& judgement) {
  write_output(arguments, judgement);
  if (arguments.size() == 4) write(arguments[3], judgement.message);
  if (arguments.size() == 5) {
    if (arguments[4] != "-appes" && arguments[4] != "-APPES") {
      throw InputError("only -appes may follow the report file");
    }
    pugi::xml_document report;
    pugi::xml_node result = report.append_child("result");
    result.append_attribute("outcome") = XML_OUTCOMES.at(judgement.ruling);
    result.text() = judgement.message.c_str();
    std::ostringstream xml;
    report.save(xml);
    write(arguments[3], xml.str());
  }
}

void write_feedback(const Arguments& arguments, const Judgement& judgement) {
  write(fs::path(arguments[2]) / "judgemessage.txt", judgement.line() + judgement.log);
}

struct Dialect {
  std::string_view name;
  std::string_view usage;
  std::size_t least_arguments;
  std::size_t most_arguments;
  PerRuling<int> exit_codes;
  // Kattis and DOMjudge let a wrong answer stand only if we exit before the solution fails, and
  // "0 0" would start that race.
  bool announces_loss;
  void (*write_files)(const Arguments&, const Judgement&);
};

constexpr Dialect DIALECTS[] = {
    {"testlib",
     "INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
     2,
     5,
     {0, 1, 2, 3},
     true,
     write_output_and_report},
    {"ejudge", "INPUT OUTPUT [ANSWER] [PID] [INFO]", 2, 5, {0, 5, 4, 6}, true, write_output},
    {"kattis",
     "INPUT ANSWER FEEDBACK_DIR [FLAGS...]",
     3,
     SIZE_MAX,
     {42, 43, 43, 1},
     false,
     write_feedback}};

// Passes a game on to the solution, except for the final "0 0".
class WithoutEnding : public Contestant {
 public:
  explicit WithoutEnding(Contestant& solution) : solution_(solution) {}
  Answer begin(const Board& start) override { return solution_.begin(start); }
  Answer reply(Square step) override { return solution_.reply(step); }

 private:
  Contestant& solution_;
};

Judgement judges_fault(std::string_view why) { return {JUDGES_FAULT, printable(why)}; }

Judgement judge(const Dialect& dialect, const fs::path& input, int max_moves) {
  Game test;
  try {
    test = parse_judge_input(read_file(input, MAX_INPUT_BYTES));
    require_legal_start(test.start);
  } catch (const std::runtime_error& error) {
    return judges_fault(fmt::format("the input file is unusable: {}", error.what()));
  }
  PipedSolution solution(STDIN_FILENO, STDOUT_FILENO, PATIENCE);
  WithoutEnding white(solution);
  const Refereed played =
      referee(white, test.start, scripted(test.replies, defend_stubbornly), max_moves);
  if (played.mate || dialect.announces_loss) solution.end();
  std::string log = jury_log(played.game, played.cause);
  if (played.mate)
    return {ACCEPTED, fmt::format("Mate at move {}.", played.game.moves.size()), log};
  return {played.failure == Failure::PROTOCOL ? BAD_FORMAT : WRONG, played.cause, log};
}

Judgement judge_and_write(const Dialect& dialect, const InteractorOptions& options) {
  const Arguments& arguments = options.arguments;
  if (arguments.size() < dialect.least_arguments || arguments.size() > dialect.most_arguments) {
    return judges_fault(fmt::format("the {} dialect takes {}", dialect.name, dialect.usage));
  }
  try {
    Judgement judgement = judge(dialect, arguments[0], options.max_moves);
    dialect.write_files(arguments, judgement);
    return judgement;
  } catch (const std::exception& error) {
    return judges_fault(error.what());  // Our usual exit code 2 would blame the solution.
  }
}

int interactor(const InteractorOptions& options) {
  const Dialect* dialect = std::ranges::find(DIALECTS, options.dialect, &Dialect::name);
  const Judgement judgement = judge_and_write(*dialect, options);
  std::cerr << judgement.line();
  return dialect->exit_codes.at(judgement.ruling);
}

}  // namespace

void add_interactor(Subcommand program) {
  Subcommand command = program.add("interactor", "Referee a solution inside a judge",
                                   "  kinghunt interactor --dialect testlib input.txt output.txt");
  InteractorOptions& options = command.runs(interactor);
  std::vector<std::string> names;
  for (const Dialect& dialect : DIALECTS) names.emplace_back(dialect.name);
  command.option("--dialect", "NAME", options.dialect, "The judge's conventions")
      .required()
      .one_of(names);
  command.move_limit(options.max_moves);
  command.option("arguments", "", options.arguments, "As the judge passes them");
  // A judge would read exit 2 as the solution's fault. Every dialect blames itself for 3.
  command.called_by_judge(INCOMPLETE);
}

}  // namespace kinghunt
