// Each command has a file, which declares its options and runs it.
#pragma once

#include "verifier/cli/subcommand.hpp"

namespace kinghunt {

void add_verify(Subcommand program);
void add_certify(Subcommand program);
void add_new(Subcommand program);
void add_export(Subcommand program);
void add_merge(Subcommand program);
void add_grade(Subcommand program);
void add_play(Subcommand program);
void add_replay(Subcommand program);
void add_show(Subcommand program);
void add_interactor(Subcommand program);
void add_queens(Subcommand program);

}  // namespace kinghunt
