#include "verifier/players/program/instance.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "reports/notation.hpp"
#include "verifier/players/program/diagnosis.hpp"
#include "verifier/players/program/unsearchable.hpp"
#include "verifier/players/program/x86/refusal.hpp"

namespace kinghunt {
namespace {

StateKey key_of(std::span<const std::byte> bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.low64, hash.high64 | std::uint64_t{1} << 63};  // Zero means no key.
}

// Of a state whose future does not depend on the program's memory.
StateKey key_of(const Position& position, std::optional<Failure> next_failure) {
  const struct {
    Position position;
    int failure;
  } state{position, next_failure ? static_cast<int>(*next_failure) : -1};
  return key_of(std::as_bytes(std::span(&state, 1)));
}

}  // namespace

// Also plays again when the stack had to grow.
template <class Work>
auto Instance::explaining_refusals(const Inputs* game, Work work) {
  for (;;) {
    try {
      game_ = game;
      return work();
    } catch (const x86::StackGrew&) {
      continue;
    } catch (const x86::Refusal& refusal) {
      const DebugInfo& debug_info = image_.debug_info;
      const std::string place =
          debug_info.place_in(debug_info.backtrace(machine_.space, machine_.pc));
      std::string what = refusal.what();
      if (!place.empty()) what += fmt::format(" ({})", place);
      if (game != nullptr) what += ", in a game from " + to_text(game->start);
      throw Unsearchable(what, game ? std::optional(*game) : std::nullopt, refusal.looks_outside);
    }
  }
}

Instance::Instance(const ProgramImage& image, EngineOptions options, Liveness& liveness,
                   ReachedCode& reached, const StopToken& stop) try
    : image_(image),
      liveness_(liveness),
      reached_(reached),
      machine_(image.executable, options.surroundings),
      conversation_(machine_) {
  machine_.on_block = [this](x86::Range block) { reached_.add_block(block); };
  machine_.on_branch = [this](x86::Address from, x86::Address to) {
    if (game_ != nullptr) reached_.add_branch(from, to, *game_);
  };
  conversation_.on_marks = [this] {
    refuse_unless_labels(machine_);
    return false;
  };
  first_failure_ = explaining_refusals(nullptr, [&] { return conversation_.start_up(stop); });
  if (first_failure_) return;
  snapshots_.emplace(machine_, image, liveness, options.noisy);
} catch (const x86::Refusal& refusal) {
  throw Unsearchable(refusal.what());
}

bool Instance::play(ProgramTurn& turn) {
  if (turn.previous == nullptr) {
    turn.inputs.begin(place(turn.position, turn.input));
  } else {
    turn.inputs = turn.previous->inputs;
    turn.inputs.add(turn.input);
  }
  if (explaining_refusals(&turn.inputs, [&] { return try_to_play(turn); })) return true;
  replay(turn);
  return false;
}

// False if the move used a marked byte.
bool Instance::try_to_play(ProgramTurn& turn) {
  Exchange exchange{.failure = turn.previous ? turn.previous->next_failure : first_failure_};
  conversation_.on_marks = nullptr;
  conversation_.on_move = nullptr;
  if (!exchange.failure && turn.previous != nullptr) {
    snapshots_->restore(turn.previous->snapshot);
    exchange = conversation_.tell_reply(turn.input, turn.position);
  } else if (!exchange.failure) {
    snapshots_->restore_first_read();
    exchange = conversation_.tell_start(place(turn.position, turn.input));
  }
  if (exchange.used_marks) return false;

  turn.decision = exchange.failure ? no_decision(*exchange.failure) : Response{exchange.move};
  turn.next_failure = exchange.next_failure;
  turn.key = {};
  if (!exchange.is_legal) return true;
  const Position position = after(turn.position, exchange.move);
  if (exchange.goes_on && !exchange.next_failure) {
    snapshots_->save(turn.snapshot);
    turn.snapshot.header().position = position;
    turn.key = key_of(turn.snapshot.bytes());
  } else {
    turn.key = key_of(position, exchange.next_failure);
    if (!exchange.next_failure) note_mate();
  }
  return true;
}

// The search does not run past a move that ends the game. One game for each way of printing such a
// move is played to its end later.
void Instance::note_mate() {
  const Site& site = snapshots_->site();
  if (mating_sites_.insert(&site).second)
    reached_.add_branch(reinterpret_cast<x86::Address>(&site), 0, *game_);
}

bool Instance::try_to_replay(ProgramTurn& turn) {
  const Inputs& game = turn.inputs;
  ProgramTurn now{.position = relative(game.start), .input = game.start.black};
  ProgramTurn before;
  if (!try_to_play(now)) return false;
  for (std::size_t i = 0; i < game.reply_count(); ++i) {
    if (!has_legal_move(now)) throw Contradiction("the program did not repeat its moves");
    std::swap(before, now);
    now.previous = &before;
    now.input = game.reply(i);
    now.position = after_reply(after(before.position, before.decision.move), now.input);
    if (!try_to_play(now)) return false;
  }
  if (now.position != turn.position) throw Contradiction("the program did not repeat its moves");
  turn.decision = now.decision;
  turn.key = now.key;
  turn.snapshot = std::move(now.snapshot);
  turn.next_failure = now.next_failure;
  return true;
}

void Instance::replay(ProgramTurn& turn) {
  explaining_refusals(&turn.inputs, [&] {
    for (;;) {
      const std::uint64_t revision = liveness_.revision();
      if (try_to_replay(turn)) return;
      learn_live_bytes(
          machine_, conversation_, *snapshots_, liveness_, image_.debug_info,
          [&](const std::function<void()>& at_read) { play_exactly(turn.inputs, at_read); });
      if (liveness_.revision() == revision)
        throw Contradiction("a byte that the program used could not be traced to its source");
    }
  });
}

Exchange Instance::play_exactly(const Inputs& game, const std::function<void()>& at_read,
                                const std::function<void(Move)>& on_move) {
  conversation_.on_move = on_move;
  snapshots_->rewind();
  at_read();
  Position position = relative(game.start);
  Exchange exchange = conversation_.tell_start(game.start);
  for (const Square step : game.replies()) {
    // A game of another build may have gone another way.
    if (!exchange.goes_on || exchange.next_failure) break;
    position = after(position, exchange.move);
    if (!replies(position).contains(step)) break;
    position = after_reply(position, step);
    at_read();
    exchange = conversation_.tell_reply(step, position);
  }
  return exchange;
}

PlayedThrough Instance::play_through(const Inputs& game) {
  if (first_failure_) return {};
  return explaining_refusals(&game, [&] {
    const DebugInfo& debug_info = image_.debug_info;
    PlayedThrough played;
    conversation_.on_marks = [&] {
      refuse_unless_labels(machine_);
      return false;
    };
    const Exchange last = play_exactly(
        game, [] {},
        [&](Move move) {
          played.moves.push_back(move);
          played.lines.push_back(
              debug_info.line_in(debug_info.backtrace(machine_.space, machine_.pc)));
        });
    conversation_.on_marks = nullptr;
    try {
      if (!last.failure && !last.goes_on && !last.next_failure) conversation_.tell_end();
    } catch (const x86::Refusal&) {
      return played;  // The proof ends at the last move, whatever the program does then.
    }
    return played;
  });
}

}  // namespace kinghunt
