#include "verifier/grade/longest_defence.hpp"

#include <xxhash.h>

#include <algorithm>

#include "strategy/adapter.hpp"
#include "strategy/rules.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/strategy.hpp"

namespace kinghunt {
namespace {

// A position as the strategy sees it, and the way there from the layer before.
struct BeamNode {
  Position position;
  std::size_t parent;
  Square reply;
  std::uint64_t hash;  // Breaks ties without favouring a direction, and brings duplicates together.
};
using Layer = std::vector<BeamNode>;

// Makes the strategy's move in each position, and returns the first node where that move loses.
const BeamNode* make_moves(Strategy::Caller& caller, Layer& layer) {
  std::vector<StrategyTurn> turns(layer.size());
  for (std::size_t i = 0; i < layer.size(); ++i) turns[i].position = layer[i].position;
  for (std::size_t done = 0; done < turns.size();)
    done += caller.play(std::span(turns).subspan(done));

  for (std::size_t i = 0; i < layer.size(); ++i) {
    BeamNode& node = layer[i];
    const Move move = turns[i].decision.move;
    if (!is_safe(node.position, move)) return &node;
    node.position = after(node.position, move);
    node.hash = XXH3_64bits(&node.position, sizeof node.position);
  }
  return nullptr;
}

void keep_furthest(Layer& layer, std::size_t width) {
  std::ranges::sort(layer, {}, [](const BeamNode& node) {
    return std::tuple(-distance(node.position.king), node.hash, node.parent);
  });
  const auto same = [](const BeamNode& a, const BeamNode& b) { return a.position == b.position; };
  layer.erase(std::unique(layer.begin(), layer.end(), same), layer.end());
  if (layer.size() > width) layer.resize(width);
  layer.shrink_to_fit();
}

Layer after_replies(const Layer& layer) {
  Layer next;
  for (std::size_t parent = 0; parent < layer.size(); ++parent) {
    const Position& position = layer[parent].position;
    for (const Square step : replies(position)) {
      next.push_back({after_reply(position, step), parent, step});
    }
  }
  return next;
}

// The replies that lead to a node of the last layer, as the judge gives them.
std::vector<Square> replies_to(const BeamNode* node, const std::vector<Layer>& layers,
                               Frame frame) {
  std::vector<Square> steps(layers.size() - 1);
  for (std::size_t i = steps.size(); i-- > 0;) {
    steps[i] = frame.symmetry.undo(node->reply);
    node = &layers[i][node->parent];
  }
  return steps;
}

}  // namespace

LongestDefence longest_defence(const Board& start, std::size_t width) {
  // Each position is asked about on its own, so the strategy must have no Memory.
  static const std::shared_ptr<Strategy> strategy = start_builtin(*find_builtin(DEFAULT_STRATEGY));
  Strategy::Caller caller(*strategy);
  const Frame frame = orient(relative(start));
  std::vector<Layer> layers{{{frame.view(relative(start))}}};
  for (;;) {
    Layer& layer = layers.back();
    if (const BeamNode* lost = make_moves(caller, layer)) return {replies_to(lost, layers, frame)};
    keep_furthest(layer, width);
    Layer next = after_replies(layer);
    if (next.empty()) return {replies_to(layer.data(), layers, frame), true};
    if (layers.size() == MAX_MOVE_LIMIT) return {replies_to(&layer[next[0].parent], layers, frame)};
    layers.push_back(std::move(next));
  }
}

std::optional<int> builtin_moves_needed(const Board& start) {
  const LongestDefence defence = longest_defence(start);
  if (!defence.ends_in_mate) return std::nullopt;
  return static_cast<int>(defence.replies.size()) + 1;
}

}  // namespace kinghunt
