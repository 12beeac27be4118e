// Reads a user's source file, and tells its language.
#pragma once

#include <filesystem>
#include <string>

namespace kinghunt {

// The bytes of a source file. An empty file and a binary file are an InputError.
std::string read_source(const std::filesystem::path& path);

// With the dot, in lower case.
std::string extension_of(const std::filesystem::path& file);

// By the extension, in any letter case.
bool is_c_or_cpp(const std::filesystem::path& file);

}  // namespace kinghunt
