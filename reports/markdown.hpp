#pragma once

#include <string>

#include "reports/baseline.hpp"
#include "reports/result.hpp"

namespace kinghunt {

// summary.md, in GitHub's and GitLab's Markdown.
std::string to_markdown(const Result& result, const Changes& changes);

}  // namespace kinghunt
