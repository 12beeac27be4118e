// The command line: words in, exit code out.
#include <iostream>

#include "verifier/cli/commands.hpp"
#include "verifier/system/errors.hpp"
#include "verifier/system/inheritance.hpp"

namespace kinghunt {
namespace {

void add_commands(Subcommand program) {
  add_verify(program);
  add_certify(program);
  add_new(program);
  add_export(program);
  add_merge(program);
  add_grade(program);
  add_play(program);
  add_replay(program);
  add_show(program);
  add_interactor(program);
  add_queens(program);
}

int complain(const char* message, Exit code) {
  std::cerr << "kinghunt: " << message << '\n';
  return code;
}

}  // namespace
}  // namespace kinghunt

int main(int argc, char** argv) {
  using namespace kinghunt;
  reset_inherited_state();
  try {
    return Subcommand::run({argv + 1, argv + argc}, add_commands);
  } catch (const Inconclusive& inconclusive) {
    return complain(inconclusive.what(), INCOMPLETE);
  } catch (const std::bad_alloc&) {
    return complain("the machine ran out of memory", INCOMPLETE);
  } catch (const std::exception& error) {
    return complain(error.what(), BAD_INPUT);
  }
}
