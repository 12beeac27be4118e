// Takes every start through the explorer, in parallel, shell by shell from radius 1 outward.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <atomic>
#include <exception>
#include <limits>
#include <numeric>

#include "verifier/search/bookmark.hpp"
#include "verifier/search/explorer.hpp"
#include "verifier/search/ledger.hpp"
#include "verifier/search/progress.hpp"
#include "verifier/settings.hpp"
#include "verifier/system/threads.hpp"

namespace kinghunt {

struct SweptShell {
  bool finished;
  Ledger ledger;
  Tally coverage;
};

struct Swept {
  std::vector<SweptShell> shells;
  std::string stop_reason;
  std::exception_ptr unprovable;  // What the player threw, if it did.
  std::uint64_t moves_played = 0;
};

template <SearchablePlayer P, StartSet Starts>
class Sweep {
 public:
  Sweep(P& player, const Starts& starts, const Settings& settings, std::size_t rules,
        Bookmark* bookmark = nullptr)
      : player_(player),
        starts_(starts),
        settings_(settings),
        bookmark_(bookmark),
        progress_(
            settings.radius, [&](int radius) { return starts.work(radius); }, !Starts::ORIENTED) {
    coverage_so_far_.rule_uses.resize(rules);
  }

  Swept run() {
    Threads threads(settings_.threads);
    for (radius_ = 1; radius_ <= settings_.radius; ++radius_) {
      begin_shell();
      do {
        pause_ = StopSource({}, bookmark_ ? bookmark_->period : std::nullopt).token();
        threads.run([&] { work(); });
      } while (move_bookmark() && chunks_done_ < own_chunks());
      swept_.shells.push_back(collect());
      if (!swept_.shells.back().finished) break;
      if constexpr (requires { player_.between_shells(); }) player_.between_shells();
      if (!bookmark_ || std::ssize(bookmark_->shells) <= radius_)
        progress_.finish_shell(radius_, clean_ && !settings_.shard ? "proved" : "searched");
    }
    for (const auto& lane : lanes_)
      swept_.moves_played += lane ? lane->explorer.questioner.moves_played : 0;
    return std::move(swept_);
  }

 private:
  using Turn = Explorer<P>::Turn;
  static constexpr std::size_t BATCH = 128;
  static constexpr int NO_CHUNK = std::numeric_limits<int>::max();

  // All that one thread touches in the hot loop.
  struct Lane {
    Lane(P& player, const Settings& settings, const StopToken& stop)
        : explorer(player, settings.max_moves, stop), ledger(settings.radius) {}

    Explorer<P> explorer;
    Ledger ledger;
    Coverage first_moves;
    int radius = 0;
    std::array<Turn, BATCH> turns{};
    std::array<std::uint64_t, BATCH> weights{};
  };

  // Unwinds a chunk that no longer matters, because it or an earlier one holds a failure.
  struct Overtaken {};

  void begin_shell() {
    const int marked = bookmark_ ? static_cast<int>(bookmark_->shells.size()) : 0;
    resumed_ = radius_ <= marked ? bookmark_->shells[static_cast<std::size_t>(radius_ - 1)]
                                 : Ledger(settings_.radius);
    next_chunk_ = radius_ < marked ? own_chunks() : radius_ == marked ? bookmark_->chunks_done : 0;
    chunks_done_ = next_chunk_.load();
    if (radius_ <= marked) progress_.resume(radius_, share_done());
  }

  // False if the threads have ended for good, and not for a pause.
  bool move_bookmark() {
    if (!bookmark_ || stop_.token().requested() || failed_chunk_ != NO_CHUNK) return false;
    if (std::ssize(bookmark_->shells) > radius_) return true;
    bookmark_->shells.resize(static_cast<std::size_t>(radius_), resumed_);
    bookmark_->shells.back() = shell_ledger();
    bookmark_->chunks_done = chunks_done_;
    bookmark_->on_move(progress_.seconds_left(radius_, share_done()));
    return true;
  }

  [[nodiscard]] double share_done() const {
    return own_chunks() == 0 ? 1 : static_cast<double>(chunks_done_) / own_chunks();
  }

  void work() {
    try {
      Lane& lane = own_lane();
      for (int chunk = take_chunk(); chunk != NO_CHUNK; chunk = take_chunk()) {
        sweep_chunk(lane, chunk);
        ++chunks_done_;
        progress_.advance(radius_, share_done());
      }
    } catch (const Overtaken&) {
      return;
    } catch (const Stopped& stopped) {
      give_up(stopped.what());
    } catch (const Unprovable& unprovable) {
      give_up(unprovable.what(), std::current_exception());
    } catch (const std::bad_alloc&) {
      give_up("the machine ran out of memory");
    } catch (...) {
      give_up("a thread failed");
      throw;
    }
  }

  void give_up(const char* reason, const std::exception_ptr& unprovable = {}) {
    const std::lock_guard lock(mutex_);
    if (swept_.stop_reason.empty()) swept_.stop_reason = reason;
    if (!swept_.unprovable) swept_.unprovable = unprovable;
    stop_.request("another thread gave up");
  }

  Lane& own_lane() {
    std::unique_ptr<Lane>& lane = lanes_.local();
    if (!lane) lane = std::make_unique<Lane>(player_, settings_, stop_.token());
    if (lane->radius != radius_) {
      lane->radius = radius_;
      lane->ledger = Ledger(settings_.radius);
      lane->first_moves.begin_shell(radius_, coverage_so_far_.rule_uses);
      lane->explorer.coverage.begin_shell(radius_, coverage_so_far_.rule_uses);
    }
    return *lane;
  }

  // A shard owns every n-th chunk. Threads take them in order, so the first failure comes early.
  [[nodiscard]] int own_chunks() const {
    return (starts_.chunks(radius_) + shard_.count - shard_.index) / shard_.count;
  }
  int take_chunk() {
    if (pause_.requested()) return NO_CHUNK;
    const int taken = next_chunk_++;
    return taken < own_chunks() ? taken * shard_.count + shard_.index - 1 : NO_CHUNK;
  }

  // Neighbouring chunks lead to the same states, so threads that took them together would do the
  // same work. Stepping by the golden ratio keeps them apart, and evens out shards and the ETA.
  [[nodiscard]] int scatter(int chunk) const {
    const int chunks = starts_.chunks(radius_);
    auto stride = static_cast<std::int64_t>(chunks * 0.618);
    while (std::gcd(stride, chunks) != 1) ++stride;
    return static_cast<int>(chunk * stride % chunks);
  }

  void sweep_chunk(Lane& lane, int chunk) {
    Rank rank = static_cast<Rank>(radius_) << 47 | static_cast<Rank>(chunk) << 27;
    std::size_t count = 0;
    starts_.for_each(radius_, scatter(chunk),
                     [&](const Position& position, Square black, std::uint64_t weight) {
                       lane.turns[count].position = position;
                       lane.turns[count].input = black;
                       lane.weights[count] = weight;
                       if (++count < BATCH) return;
                       judge_batch(lane, count, chunk, rank);
                       rank += count;
                       count = 0;
                     });
    judge_batch(lane, count, chunk, rank);
  }

  KINGHUNT_HOT_LOOP void judge_batch(Lane& lane, std::size_t count, int chunk, Rank rank) {
    for (std::size_t i = 0; i < count;) {
      if (chunk > failed_chunk_.load(std::memory_order_relaxed)) throw Overtaken{};
      const std::size_t end = i + lane.explorer.questioner.play({&lane.turns[i], count - i});
      lane.explorer.look_ahead({&lane.turns[i], end - i});
      for (; i < end; ++i) {
        const Turn& turn = lane.turns[i];
        const Outcome outcome = lane.explorer.judge(turn);
        lane.ledger.enter(rank + i, turn.position, turn.input, lane.weights[i], outcome);
        lane.first_moves.count(turn.position, turn.decision);
        if (outcome.lost() && !settings_.counts_all) [[unlikely]]
          fail_in(chunk);
      }
    }
  }

  [[noreturn]] void fail_in(int chunk) {
    const std::lock_guard lock(mutex_);
    failed_chunk_ = std::min(failed_chunk_.load(), chunk);
    throw Overtaken{};
  }

  [[nodiscard]] Ledger shell_ledger() const {
    Ledger sum = resumed_;
    for (const auto& lane : lanes_) {
      if (lane && lane->radius == radius_) sum.add(lane->ledger);
    }
    return sum;
  }

  SweptShell collect() {
    SweptShell shell{chunks_done_ == own_chunks(), shell_ledger(), {}};
    Tally later_moves;
    for (const auto& lane : lanes_) {
      if (!lane || lane->radius != radius_) continue;
      shell.coverage.add(lane->first_moves.tally());
      later_moves.add(lane->explorer.coverage.tally());
    }
    // Which states a losing line visits beyond the move limit depends on who got there first.
    clean_ = clean_ && shell.ledger.losses.empty();
    if (clean_) shell.coverage.add(later_moves);
    coverage_so_far_.add(shell.coverage);
    return shell;
  }

  P& player_;
  const Starts& starts_;
  const Settings& settings_;
  Bookmark* bookmark_;
  Ledger resumed_{settings_.radius};  // What an earlier run found in this shell.
  StopToken pause_;
  StopSource stop_{settings_.stop};
  Shard shard_ = settings_.shard.value_or(Shard{});
  Progress progress_;
  tbb::enumerable_thread_specific<std::unique_ptr<Lane>> lanes_;
  int radius_ = 0;
  bool clean_ = true;
  Tally coverage_so_far_;
  std::atomic<int> failed_chunk_ = NO_CHUNK;
  alignas(64) std::atomic<int> next_chunk_ = 0;
  std::atomic<int> chunks_done_ = 0;
  std::mutex mutex_;
  Swept swept_;
};

}  // namespace kinghunt
