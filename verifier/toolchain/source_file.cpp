#include "verifier/toolchain/source_file.hpp"

#include <fmt/format.h>

#include <locale>

#include "reports/input_error.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt {

namespace fs = std::filesystem;

std::string read_source(const fs::path& path) {
  std::string text = read_file(path, 4 << 20);
  if (text.contains('\0')) {
    throw InputError(fmt::format("cannot use {}: it is binary or UTF-16; save the source as UTF-8",
                                 path.string()));
  }
  if (text.find_first_not_of(" \t\r\n\xEF\xBB\xBF") == std::string::npos) {
    throw InputError(fmt::format("cannot use {}: it is empty", path.string()));
  }
  return text;
}

std::string extension_of(const fs::path& file) {
  std::string extension = file.extension();
  for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
  return extension;
}

bool is_c_or_cpp(const fs::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".c" || extension == ".cpp" || extension == ".cc" || extension == ".cxx" ||
         extension == ".c++";
}

}  // namespace kinghunt
