#include "verifier/players/choice.hpp"

#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/verify_strategy.hpp"

namespace kinghunt {

Result verify_player(const PlayerChoice& choice, const Settings& settings) {
  return verify_strategy(choice.name.empty() ? std::string(DEFAULT_STRATEGY) : choice.name,
                         settings);
}

std::unique_ptr<Contestant> make_contestant(const PlayerChoice& choice) {
  return strategy_contestant(choice.name.empty() ? std::string(DEFAULT_STRATEGY) : choice.name);
}

}  // namespace kinghunt
