// The reports of `kinghunt grade`, as docs/grading.md describes them.
#pragma once

#include <filesystem>
#include <string>

#include "reports/grades.hpp"

namespace kinghunt {

// `out` is the output folder, so that each report's path can be opened as it is shown.
std::string grades_terminal(const Grades& grades, const std::filesystem::path& out);
std::string grades_json(const Grades& grades);
std::string grades_html(const Grades& grades);

// RFC 4180, in the form that a spreadsheet opens as UTF-8 text and never as a formula.
std::string to_csv(const TextTable& table);

}  // namespace kinghunt
