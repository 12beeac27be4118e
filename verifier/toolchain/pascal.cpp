#include "verifier/toolchain/pascal.hpp"

#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/renamed_copy.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

// Units and include files are not listed by the compiler, and it is quick. So it always runs, and
// the cache only gives the program a home.
fs::path compile_pascal(const Compiler& fpc, const fs::path& source) {
  const ScratchFolder scratch;
  const fs::path& fresh = scratch.path();
  // Folder names go into a linker script unescaped, so the user's is reached by a link.
  fs::create_directory_symlink(fs::absolute(source).parent_path(), fresh / "beside");
  compile_renamed_copy(fpc, {"-l-", "-v0", "-ve", "-FU.", "-Fibeside", "-Fubeside"},
                       fresh / PASCAL_COPY, read_source(source), source);
  const auto move_in = [&](const fs::path& folder) {
    fs::rename(fresh / "solution", folder / "solution");
  };
  return cached_build(read_file(fresh / "solution"), move_in) / "solution";
}

}  // namespace

bool is_pascal(const fs::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".pas" || extension == ".pp" || extension == ".dpr";
}

fs::path build_pascal(const fs::path& source, const StopToken& stop, const Command& flags) {
  const Compiler fpc =
      find_compiler("FPC", "fpc", stop).with({"-O2", "-dONLINE_JUDGE"}).with(flags);
  const Compiler delphi = fpc.with({"-Mdelphi"});
  if (extension_of(source) == ".dpr") return compile_pascal(delphi, source);
  try {
    return compile_pascal(fpc, source);
  } catch (const InputError& first_error) {
    try {
      return compile_pascal(delphi, source);
    } catch (const InputError&) {
      throw first_error;
    }
  }
}

}  // namespace kinghunt
