# Script: writes OUTPUT, a C++ file that holds FILES (separated by commas) from under ROOT.
string(REPLACE "," ";" files "${FILES}")
set(entries "")
foreach(file IN LISTS files)
  file(READ "${ROOT}/${file}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "      {\"${file}\", \"${bytes}\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"reports/embedded.hpp\"

const std::map<std::string_view, std::string_view>& kinghunt::embedded_files() {
  static const std::map<std::string_view, std::string_view> files = {
${entries}  };
  return files;
}
")
