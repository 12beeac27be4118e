// A result.json is refused in one safe line, or reads back as itself and every report can be
// made of it.
#include <pugixml.hpp>

#include "reports/html.hpp"
#include "reports/input_error.hpp"
#include "reports/json.hpp"
#include "reports/jury_log.hpp"
#include "reports/markdown.hpp"
#include "reports/terminal.hpp"
#include "reports/xml.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "verifier/referee/stored_game.hpp"

using namespace kinghunt;

namespace {

void expect_safe_lines(std::string text) {
  std::erase(text, '\n');
  expect(is_one_safe_line(text));
}

void expect_xml(const std::string& text) {
  expect(text.empty() || pugi::xml_document().load_string(text.c_str()));
}

void render(const Result& result) {
  const std::string json = to_json(result);
  try {
    expect(to_json(parse_result(json)) == json);
  } catch (const InputError&) {
    expect(false);
  }
  const Changes changes = result.verdict == Verdict::PROVED ? compare(result, result) : Changes{};
  expect(!any_worse(changes));
  expect_safe_lines(to_terminal(result, changes, false));
  expect_safe_lines(to_markdown(result, changes));
  expect_xml(to_junit(result, changes));
  expect_xml(to_cobertura(result));
  expect(!to_html(result, changes).empty());

  const Refereed stored = stored_game(result);
  expect_safe_lines(jury_log(stored.game, stored.cause) + board_log(stored.game, stored.cause) +
                    infinite_chess_notation(stored.game));
}

}  // namespace

void fuzz(std::string_view bytes) {
  try {
    render(parse_result(bytes));
  } catch (const InputError& error) {
    expect(is_one_safe_line(error.what()));
  }
}
