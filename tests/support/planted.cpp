#include "tests/support/planted.hpp"

#include <utility>

#include "verifier/verdict/choice.hpp"

namespace kinghunt::test {
namespace {

class Planted : public Rewindable {
 public:
  explicit Planted(Trigger trigger) : trigger_(std::move(trigger)) {}

  Answer begin(const Board& start) override {
    line_.clear();
    is_rewound_ = false;
    return judge(start, {}, sound_->begin(start));
  }

  Answer reply(Square step) override {
    if (std::exchange(is_rewound_, false)) {
      sound_->begin(line_.front().board);
      for (std::size_t i = 1; i < line_.size(); ++i) sound_->reply(line_[i].step);
    }
    const Board board = after_reply(after(line_.back().board, line_.back().move), step);
    return judge(board, step, sound_->reply(step));
  }

  void take_back() override {
    line_.pop_back();
    is_rewound_ = true;
  }

 private:
  struct Ply {
    Square step;
    Board board;
    Move move;
  };

  Answer judge(const Board& board, Square step, const Answer& answer) {
    line_.push_back({step, board, answer.move});
    const bool fires = trigger_(board, static_cast<int>(line_.size()));
    return fires ? Answer::failed(Failure::CRASH, "the fault fired") : answer;
  }

  Trigger trigger_;
  std::unique_ptr<Contestant> sound_ = make_contestant({"simple"});
  std::vector<Ply> line_;
  bool is_rewound_ = false;
};

}  // namespace

Runner planted(const Trigger& trigger) {
  return {[trigger] { return std::make_unique<Planted>(trigger); }};
}

std::size_t planted_worst_case(const Board& start) {
  return verify_player({"simple"}, {.start = start}).tally.longest.value().game.moves.size();
}

}  // namespace kinghunt::test
