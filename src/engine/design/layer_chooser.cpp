#include "engine/design/layer_chooser.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/design/parameter_book.hpp"

namespace sori {

int LayerChooser::draw_whole(RandomRange span) {
  return static_cast<int>(span.low +
                          static_cast<double>(random_.below(static_cast<std::size_t>(span.high - span.low) + 1)));
}

LayerCurves* LayerChooser::curves_of(int node, ParameterBook& parameters) {
  if (curves_.empty()) curves_.resize(design->nodes.size());
  if (!curves_[node]) curves_[node] = parameters.bind(*design, node, *buses);
  return curves_[node]->get();
}

void LayerChooser::choose_anew(Frame frame, Frame unheard_for, int rate, const Surroundings& around) {
  if (!has_played()) {
    turns_.resize(design->nodes.size());
    varies_ = false;
  }
  repeats_ = repeats_ || (frame >= last_heard_ && frame < unheard_until_);
  if (!repeats_) {
    last_heard_ = frame;
    unheard_until_ = frame + unheard_for;
  }
  layers_.clear();
  layers_.emplace_back();
  walk(0, frame, rate, around);
}

void LayerChooser::walk(int number, Frame frame, int rate, const Surroundings& around) {
  for (;;) {
    const DesignNode& node = design->nodes[number];
    ChosenLayer& layer = layers_.back();
    if (number != 0) {
      layer.descend(node, [this](RandomRange span) {
        varies_ = varies_ || span.low != span.high;
        return draw(span);
      });
    }
    if (node.kind == DesignNode::Kind::kFile) {
      layer.node = number;
      layer.values.file = node.file;
      layer.source = sources[node.file].index;
      if (!design->has_curves) return;
      layer.values.curves = curves_of(number, around.parameters);
      layer.has_sends = layer.values.curves != nullptr && !layer.values.curves->sends.empty();
      return;
    }
    if (node.kind == DesignNode::Kind::kLayers) {
      const ChosenLayer above = layer;
      for (const int child : std::span(node.children).first(node.children.size() - 1)) {
        walk(child, frame, rate, around);
        layers_.push_back(above);
      }
      number = node.children.back();
    } else if (node.kind == DesignNode::Kind::kSwitch) {
      varies_ = true;
      const auto found = std::ranges::find(node.cases, around.switch_at(node.switch_name, frame));
      number = node.children[found != node.cases.end() ? found - node.cases.begin() : node.default_case];
    } else {
      varies_ = true;
      Turn& turn = turns_[number];
      if (!repeats_ || turn.last < 0) turn.last = pick(node, turn, rate);
      turn.frame = last_heard_;
      number = node.children[turn.last];
    }
  }
}

int LayerChooser::pick(const DesignNode& node, Turn& turn, int rate) {
  const std::size_t count = node.children.size();
  if (node.kind == DesignNode::Kind::kRandom || count == 1) return static_cast<int>(random_.below(count));
  if (node.kind == DesignNode::Kind::kSequence) {
    const bool rested = node.reset && last_heard_ - turn.frame >= std::llround(draw(*node.reset) * rate);
    return rested ? 0 : (turn.last + 1) % static_cast<int>(count);
  }
  if (turn.deck.empty()) {
    turn.deck.resize(count);
    std::iota(turn.deck.begin(), turn.deck.end(), 0);
    turn.left = count;
  }
  // The one that closed the last round is at the front, and is out of reach of the next round's first draw.
  const std::size_t barred = turn.left == 0 ? 1 : 0;
  if (turn.left == 0) turn.left = count;
  const std::size_t chosen = barred + random_.below(turn.left - barred);
  std::swap(turn.deck[chosen], turn.deck[--turn.left]);
  return turn.deck[turn.left];
}

}  // namespace sori
