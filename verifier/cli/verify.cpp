#include <chrono>

#include "verifier/cli/commands.hpp"
#include "verifier/cli/publish.hpp"
#include "verifier/system/machine.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {

int verify(const VerifyOptions& options) {
  const auto began = std::chrono::steady_clock::now();
  const Settings& settings = options.settings;
  stop_on_signals();
  const Publisher publisher(options.reports);
  publisher.expect(settings.radius, settings.max_moves);
  if (settings.time_limit) stop_after(*settings.time_limit);

  Result result = verify_player(options.player, settings);
  result.run.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  result.run.peak_memory_bytes = peak_memory();
  result.run.threads = settings.threads;
  result.run.host = host_name();
  return publisher.publish(result);
}

}  // namespace kinghunt
