// Asks ahead of the explorer. Depth first, each state would wait for its own trips to memory.
// Breadth first, the states of a level are played in one batch, and load together.
//
// The scout decides nothing. It keeps answers that the explorer would otherwise ask for.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "verifier/search/questioner.hpp"
#include "verifier/system/hot_loop.hpp"

namespace kinghunt {

template <SearchablePlayer P>
class Scout {
 public:
  using Turn = P::Worker::Turn;
  using Key = P::Worker::Key;

  explicit Scout(Questioner<P>& questioner) : questioner_(questioner) { states_.reserve(ROOM); }

  // Plays on from answered turns through the states that the memo lacks, until it runs out of them
  // or of room. It stops at a loss, which may make the rest needless. Earlier answers are dropped.
  KINGHUNT_HOT_LOOP void look_ahead(std::span<const Turn> level) {
    for (const State& state : states_) places_[state.place] = nullptr;
    states_.clear();
    answered_states_ = 0;
    free_ = turns_;
    while (!level.empty()) {
      Turn* const first = free_.data();
      for (const Turn& turn : level) {
        if (!set_up_replies(turn)) return;
      }
      for (Turn* next = first; next != free_.data();) {
        next += questioner_.play({next, free_.data()});
        if (!has_legal_move(next[-1])) return;
      }
      answered_states_ = states_.size();
      level = {first, free_.data()};
    }
  }

  // The answered turns that follow a state whose game goes on, or none if it was not scouted.
  [[nodiscard]] std::span<Turn> replies_from(Key key) const {
    const State* state = places_[place_of(key)];
    const bool answered = state != nullptr && state < states_.data() + answered_states_;
    return answered ? state->replies : std::span<Turn>();
  }

 private:
  // In turns. Each state takes at least one.
  static constexpr std::size_t ROOM = P::SCOUTED ? 8192 : 0;

  struct State {
    Key key;
    std::size_t place;
    std::span<Turn> replies;
  };

  // False at a loss.
  bool set_up_replies(const Turn& turn) {
    if (!has_legal_move(turn)) return false;
    const Outcome outcome = questioner_.worker.find(turn.key);
    if (outcome.known()) return outcome.won();
    const std::size_t place = place_of(turn.key);
    if (places_[place] != nullptr || free_.size() < MAX_REPLIES) return true;

    const Position position = after(turn.position, turn.decision.move);
    const Steps steps = replies(position);
    if (const Status now = status(position, steps); now != Status::PLAYING)
      return now == Status::MATE;
    const std::span<Turn> turns = ask(turn, position, steps, free_.data());
    free_ = free_.subspan(turns.size());
    places_[place] = &states_.emplace_back(State{turn.key, place, turns});
    return true;
  }

  // Where the state is listed, or would be.
  [[nodiscard]] std::size_t place_of(Key key) const {
    std::size_t place = (std::hash<Key>()(key) * 0x9E37'79B9'7F4A'7C15 >> 48) % (2 * ROOM);
    while (places_[place] != nullptr && places_[place]->key != key)
      place = (place + 1) % (2 * ROOM);
    return place;
  }

  Questioner<P>& questioner_;
  std::vector<Turn> turns_ = std::vector<Turn>(ROOM);
  std::span<Turn> free_;
  std::vector<State> states_;
  std::size_t answered_states_ = 0;
  std::vector<const State*> places_ = std::vector<const State*>(2 * ROOM);
};

}  // namespace kinghunt
