#include "verifier/verdict/attempt.hpp"

#include <chrono>

#include "verifier/search/start_count.hpp"
#include "verifier/system/machine.hpp"

namespace kinghunt {

Result open_result(Player player, const Settings& settings) {
  Result result;
  result.player = std::move(player);
  result.radius = settings.radius;
  result.max_moves = settings.max_moves;
  result.counts_all = settings.counts_all;
  result.shard = settings.shard;
  result.start = settings.start;
  result.total_starts = settings.start ? 1 : count_starts(settings.radius);
  return result;
}

Result attempt(Result result, const std::function<void(Result&)>& work) {
  try {
    work(result);
    return result;
  } catch (const Inconclusive& inconclusive) {
    result.reason = inconclusive.what();
  } catch (const std::bad_alloc&) {
    result.reason = "the machine ran out of memory";
  }
  result.audited = false;
  conclude(result, {});
  return result;
}

Result timed_run(Settings settings, const std::function<Result(const Settings&)>& verify) {
  const auto began = std::chrono::steady_clock::now();
  settings.stop = StopSource(settings.stop, settings.time_limit).token();
  Result result = verify(settings);
  result.run.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  result.run.peak_memory_bytes = peak_memory();
  result.run.threads = settings.threads;
  result.run.host = host_name();
  return result;
}

}  // namespace kinghunt
