// Pages that are one file each and work offline.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "reports/baseline.hpp"
#include "reports/pace.hpp"
#include "reports/result.hpp"

namespace kinghunt {

// report.html.
std::string to_html(const Result& result, const Changes& changes,
                    const MovesNeeded& moves_needed = {});

// Users' text, safe between tags and in an attribute with double quotes.
std::string html_text(std::string_view text);

// Files of reports/embedded/, one after another.
std::string page_assets(std::initializer_list<const char*> names);

}  // namespace kinghunt
