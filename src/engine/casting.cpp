#include "engine/casting.hpp"

#include <algorithm>
#include <numeric>

namespace sori {

int Casting::draw_whole(Span span) {
  return static_cast<int>(span.low +
                          static_cast<double>(random_.below(static_cast<std::size_t>(span.high - span.low) + 1)));
}

void Casting::cast(double time, double unheard_for, const Switches& switches, std::vector<CastLayer>& layers) {
  turns_.resize(design->nodes.size());
  repeats_ = time_ && time >= *time_ && time - *time_ < unheard_for;
  if (!repeats_) time_ = time;
  walk(0, {}, switches, layers);
}

void Casting::walk(int number, CastLayer layer, const Switches& switches, std::vector<CastLayer>& layers) {
  const DesignNode& node = design->nodes[number];
  if (number != 0) {
    if (node.volume) layer.volume *= draw(*node.volume);
    if (node.pitch) layer.pitch *= draw(*node.pitch);
    if (node.pan) layer.pan += draw(*node.pan);
    if (node.from) layer.from += draw(*node.from);
    if (node.delay) layer.delay += draw(*node.delay);
    if (node.low_pass) layer.low_pass = draw(*node.low_pass);
    if (node.high_pass) layer.high_pass = draw(*node.high_pass);
    if (node.loop) layer.loop = node.loop;
  }
  for (const Curve& curve : node.curves) layer.curves.push_back(&curve);

  if (node.kind == DesignNode::Kind::kFile) {
    layer.file = node.file;
    layers.push_back(std::move(layer));
  } else if (node.kind == DesignNode::Kind::kLayers) {
    for (const int child : node.children) walk(child, layer, switches, layers);
  } else if (node.kind == DesignNode::Kind::kSwitch) {
    const auto found = std::ranges::find(node.cases, switches(node.switch_name));
    const auto which = found != node.cases.end() ? found - node.cases.begin() : node.default_case;
    walk(node.children[which], std::move(layer), switches, layers);
  } else {
    Turn& turn = turns_[number];
    if (!repeats_ || turn.last < 0) turn.last = pick(node, turn);
    turn.time = *time_;
    walk(node.children[turn.last], std::move(layer), switches, layers);
  }
}

int Casting::pick(const DesignNode& node, Turn& turn) {
  const std::size_t count = node.children.size();
  if (node.kind == DesignNode::Kind::kRandom || count == 1) return static_cast<int>(random_.below(count));
  if (node.kind == DesignNode::Kind::kSequence) {
    // Times are whole frames, and the margin keeps a gap of exactly the reset time from depending on their rounding.
    const bool rested = node.reset && *time_ - turn.time >= *node.reset - 1e-7;
    return rested ? 0 : (turn.last + 1) % static_cast<int>(count);
  }
  std::size_t choices = turn.deck.size();
  if (turn.deck.empty()) {
    turn.deck.resize(count);
    std::iota(turn.deck.begin(), turn.deck.end(), 0);
    // The one that closed the last round is put out of reach of the first draw.
    choices = turn.last < 0 ? count : count - 1;
    if (turn.last >= 0) std::swap(turn.deck[turn.last], turn.deck.back());
  }
  std::swap(turn.deck[random_.below(choices)], turn.deck.back());
  const int chosen = turn.deck.back();
  turn.deck.pop_back();
  return chosen;
}

}  // namespace sori
