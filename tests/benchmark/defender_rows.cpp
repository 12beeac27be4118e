// The interactor's defender against the true worst case, which verify --start gives.
#include <fmt/format.h>

#include "reports/notation.hpp"
#include "tests/benchmark/measure.hpp"
#include "verifier/referee/defender.hpp"
#include "verifier/referee/random_starts.hpp"
#include "verifier/verdict/choice.hpp"

namespace kinghunt::bench {

void defender_rows(const Bench& bench) {
  constexpr int STARTS = 20;
  for (const std::string& player : Command{fixture("ordinary/ordinary.cpp"), "simple", "best"}) {
    const std::unique_ptr<Contestant> white = make_contestant({player});
    Random random(1);
    double lasted = 0;
    double worst = 0;
    for (int i = 0; i < STARTS; ++i) {
      const Board start = draw_start(StartKind::UNIFORM, bench.radius, random);
      const Measured run = bench.verify({player, "--start", to_text(start)}, 0);
      worst += run.result.tally.longest_mate();
      const Refereed played = referee(*white, start, defend_stubbornly, run.result.max_moves);
      lasted += static_cast<double>(played.game.moves.size());
    }
    fmt::print("  {}, mean of {} starts\n", std::filesystem::path(player).filename().string(),
               STARTS);
    print_figure("the defender lasts", lasted / STARTS, "moves");
    print_figure("the best defence lasts", worst / STARTS, "moves");
  }
}

}  // namespace kinghunt::bench
