// The files that one result is written to.
#pragma once

#include <filesystem>

#include "reports/baseline.hpp"
#include "reports/result.hpp"

namespace kinghunt {

inline constexpr const char* PAGE_FILE = "report.html";
inline constexpr const char* RESULT_FILE = "result.json";

// Makes the folder. Throws InputError or SystemError if reports could not be written there.
void require_writable_folder(const std::filesystem::path& out);

// Writes all of them before it replaces any, and leaves other files alone.
void replace_reports(const std::filesystem::path& out, const Result& result,
                     const Changes& changes);

void remove_reports(const std::filesystem::path& out, const std::filesystem::path& spared = {});

// Such as "summary.md".
bool is_report_name(const std::filesystem::path& name);

// Moves them into previous/. A mistyped file name must not cost the reports of a long proof.
void set_aside_reports(const std::filesystem::path& out);

}  // namespace kinghunt
