#include "reports/king_offsets.hpp"

#include <nlohmann/json.hpp>

#include "strategy/symmetry.hpp"

namespace kinghunt {
namespace {

bool is_symmetric(const std::map<Square, KingOffset>& offsets) {
  for (const auto& [square, offset] : offsets) {
    for (int index = 1; index < SYMMETRIES; ++index) {
      const auto image = offsets.find(Symmetry{index}(square));
      if (image == offsets.end() || image->second.won != offset.won ||
          image->second.lost != offset.lost || image->second.longest_mate != offset.longest_mate) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

nlohmann::ordered_json king_offsets_json(const Tally& tally) {
  const bool symmetric = is_symmetric(tally.king_offsets);
  auto rows = nlohmann::ordered_json::array();
  for (const auto& [square, offset] : tally.king_offsets) {
    if (symmetric && into_octant(square).index != 0) continue;
    rows.push_back({square.x, square.y, offset.won, offset.lost, offset.longest_mate});
  }
  return {{"symmetric", symmetric}, {"rows", rows}};
}

}  // namespace kinghunt
