// A solution in any language, refereed over real pipes as a judge would.
#pragma once

#include <memory>

#include "verifier/referee/referee.hpp"
#include "verifier/system/child.hpp"

namespace kinghunt {

// Starts the command afresh for each game. Its moves throw Stopped once `stop` is requested, and
// InputError or SystemError if the command cannot be run at all.
std::unique_ptr<Contestant> process_contestant(Command command, StopToken stop = {});

// Keeps a command from resident.hpp running from game to game. It may fail where a fresh process
// would not, and does not say how, so a failure means nothing until a fresh process repeats it.
std::unique_ptr<Contestant> resident_contestant(Command command, StopToken stop = {});

// The same for a program that is linked with embedded/fork_server.c. Only its start-up, which has
// no time limit, heeds `stop`.
std::unique_ptr<Contestant> fork_server_contestant(Command command, StopToken stop);

}  // namespace kinghunt
