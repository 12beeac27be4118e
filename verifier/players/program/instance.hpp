// One thread's copy of a program. It answers "what is your move?" in any state of any game.
#pragma once

#include "verifier/players/program/conversation.hpp"
#include "verifier/players/program/memo.hpp"
#include "verifier/players/program/reached_code.hpp"
#include "verifier/players/program/snapshots.hpp"
#include "verifier/search/player.hpp"

namespace kinghunt {

struct ProgramTurn {
  const ProgramTurn* previous = nullptr;
  Position position{};
  Square input{};
  Response decision{};
  StateKey key{};

  Inputs inputs;
  Snapshot snapshot;  // If the game goes on, and the next move is not bound to fail.
  std::optional<Failure> next_failure;
};

struct EngineOptions {
  x86::Surroundings surroundings = x86::Surroundings::UNKNOWN;
  bool noisy = false;  // Dead bytes get other values at each move. Nothing may come of that.
};

struct PlayedThrough {
  std::vector<Move> moves;
  std::vector<int> lines;  // That printed them.
};

// All of its functions throw Unsearchable, or Stopped.
class Instance {
 public:
  // Runs the program's start-up.
  Instance(const ProgramImage& image, EngineOptions options, Liveness& liveness,
           ReachedCode& reached, const StopToken& stop);

  // Answers the turn. False if that took bytes which the states before it had left out: their keys
  // then do not tell their futures.
  bool play(ProgramTurn& turn);
  // Answers a turn again, from its own inputs and with all that has been learnt since.
  void replay(ProgramTurn& turn);

  // Plays a game with no byte left out. If the game ends, the program gets its "0 0".
  PlayedThrough play_through(const Inputs& game);

 private:
  template <class Work>
  auto explaining_refusals(const Inputs* game, Work work);
  bool try_to_play(ProgramTurn& turn);
  bool try_to_replay(ProgramTurn& turn);
  Exchange play_exactly(const Inputs& game, const std::function<void()>& at_read,
                        const std::function<void(Move)>& on_move = {});
  void note_mate();

  const ProgramImage& image_;
  Liveness& liveness_;
  ReachedCode& reached_;
  x86::Machine machine_;
  Conversation conversation_;
  const Inputs* game_ = nullptr;  // The one being played.
  std::optional<Failure> first_failure_;
  std::optional<Snapshots> snapshots_;
  std::set<const Site*> mating_sites_;
};

}  // namespace kinghunt
