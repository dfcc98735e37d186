#include "engine/design/layer_chooser.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/design/parameter_book.hpp"

namespace sori {
namespace {

// Of the numbers for a key that does not combine, only the one nearest the file counts.
bool replaces(LayerNumber::Key key) { return key >= LayerNumber::Key::kFade; }
std::size_t index_of(LayerNumber::Key key) { return static_cast<std::size_t>(key); }

}  // namespace

int LayerChooser::draw_whole(RandomRange span) {
  return static_cast<int>(span.low +
                          static_cast<double>(random_.below(static_cast<std::size_t>(span.high - span.low) + 1)));
}

void LayerChooser::prepare(ParameterBook& parameters) {
  if (is_prepared_) return;
  steps_.assign(design->nodes.size(), {});
  layers_.resize(std::min<std::size_t>(design->files.size(), kMaxLayers));
  prepare(0, {}, parameters);
  is_prepared_ = true;
}

void LayerChooser::prepare(int number, ChosenLayer layer, ParameterBook& parameters) {
  using Key = LayerNumber::Key;
  Step& step = steps_[number];
  const DesignNode& node = *(step.node = &design->nodes[number]);
  if (number != 0) {
    for_each_number(node, [&](LayerNumber own) {
      const bool is_range = own.span.low != own.span.high;
      is_range ? step.ranges.push_back(own) : layer.take(own.key, own.span.low);
      layer.settled[index_of(own.key)] = replaces(own.key) && !is_range;
      if (own.key == Key::kFrom || own.key == Key::kDelay || own.key == Key::kFade) layer.is_simple = false;
    });
    if (node.loop) layer.loop = node.loop;
    layer.is_simple = layer.is_simple && !node.loop;
  }
  const bool chooses = node.kind != DesignNode::Kind::kFile && node.kind != DesignNode::Kind::kLayers;
  varies_ = varies_ || chooses || !step.ranges.empty();
  step.kind = node.kind;
  step.left = node.children.size();
  for (const int child : node.children) {
    step.children.push_back(&steps_[child]);
    prepare(child, layer, parameters);
  }
  if (node.kind != DesignNode::Kind::kFile) return;

  layer.node = number;
  layer.values.file = node.file;
  layer.source = sources[node.file].index;
  if (auto curves = design->has_curves ? parameters.bind(*design, number, *buses) : nullptr) {
    layer.has_sends = !curves->sends.empty();
    layer.values.curves = curves_.emplace_back(std::move(curves)).get();
  }
  step.layer = layer;
}

HWY_INLINE LayerChooser::Step* LayerChooser::pick(Step& step, int rate) {
  std::vector<Step*>& children = step.children;
  const std::size_t count = children.size();
  if (step.kind == DesignNode::Kind::kRandom || count == 1) return children[random_.below(count)];
  if (step.kind == DesignNode::Kind::kSequence) {
    const std::optional<RandomRange>& reset = step.node->reset;
    if (step.turn == count || (reset && last_heard_ - step.frame >= std::llround(draw(*reset) * rate))) step.turn = 0;
    return children[step.turn++];
  }
  // The one that closed the last round is at the front, and is out of reach of the next round's first draw.
  const std::size_t barred = step.left == 0 ? 1 : 0;
  if (step.left == 0) step.left = count;
  Step*& place = children[barred + random_.below(step.left - barred)];
  Step* const chosen = place;
  place = std::exchange(children[--step.left], chosen);
  return chosen;
}

HWY_INLINE void LayerChooser::walk(Step& step, const Occasion& play) {
  const std::size_t first = chosen_;
  if (step.kind == DesignNode::Kind::kFile) {
    layers_[chosen_++] = step.layer;
  } else {
    branch(step, play);
  }
  // The nodes below have had their turn.
  for (const auto& [key, span] : step.ranges) {
    const double number = random_.between(span.low, span.high);
    for (ChosenLayer& layer : std::span(layers_.data() + first, chosen_ - first)) {
      if (!std::exchange(layer.settled[index_of(key)], replaces(key))) layer.take(key, number);
    }
  }
}

void LayerChooser::branch(Step& step, const Occasion& play) {
  if (step.kind == DesignNode::Kind::kLayers) {
    for (Step* const child : step.children) walk(*child, play);
    return;
  }
  if (step.kind == DesignNode::Kind::kSwitch) {
    const DesignNode& node = *step.node;
    const auto found = std::ranges::find(node.cases, play.switches(node.switch_name, play.frame));
    step.last = step.children[found != node.cases.end() ? found - node.cases.begin() : node.default_case];
  } else if (!repeats_ || step.last == nullptr) {
    step.last = pick(step, play.rate);
  }
  step.frame = last_heard_;
  walk(*step.last, play);
}

void LayerChooser::choose_anew(const Occasion& play, Frame unheard_for) {
  repeats_ = repeats_ || (play.frame >= last_heard_ && play.frame < unheard_until_);
  if (!repeats_) {
    last_heard_ = play.frame;
    unheard_until_ = play.frame + unheard_for;
  }
  chosen_ = 0;
  walk(steps_.front(), play);
}

}  // namespace sori
