#include "reports/html.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "reports/embedded.hpp"
#include "reports/page_data.hpp"
#include "reports/text.hpp"
#include "reports/wording.hpp"

namespace kinghunt {

std::string html_text(std::string_view text) {
  std::string html = printable(text);
  boost::replace_all(html, "&", "&amp;");
  boost::replace_all(html, "<", "&lt;");
  boost::replace_all(html, "\"", "&quot;");
  return html;
}

std::string page_assets(std::initializer_list<const char*> names) {
  std::string text;
  for (const char* name : names) text += embedded_file(std::string("reports/embedded/") + name);
  return text;
}

std::string to_html(const Result& result, const Changes& changes, const MovesNeeded& moves_needed) {
  // Without a "<", nothing in the data can end its script element.
  const std::string data =
      boost::replace_all_copy(page_data(result, changes, moves_needed), "<", "\\u003c");
  const bool worse = any_worse(changes);
  return fmt::format(
      fmt::runtime(page_assets({"report.html"})),
      fmt::arg("verdict", headline_verdict(result, changes)),
      fmt::arg("theme", worse ? "regressed" : name_of(result.verdict)),
      fmt::arg("player", html_text(subject(result))),
      fmt::arg("finding", worse ? "still mates, but is worse than the baseline." : finding(result)),
      fmt::arg("claim", html_text(claim(result))),
      fmt::arg("style", page_assets({"page.css", "figures.css"})), fmt::arg("data", data),
      fmt::arg("script", page_assets({"dom.js", "board.js", "game.js", "cursor.js", "histogram.js",
                                      "heat_map.js", "coverage.js", "page.js"})));
}

}  // namespace kinghunt
