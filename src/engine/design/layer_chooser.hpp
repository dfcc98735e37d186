#pragma once

#include <hwy/base.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "bank/design/design.hpp"
#include "base/random.hpp"
#include "engine/design/chosen_layer.hpp"
#include "mixer/design/layer_curves.hpp"
#include "sori/handles.hpp"
#include "sori/units.hpp"

namespace sori {

class ParameterBook;

/// A designed sound in an engine: it draws the numbers and chooses the files of each play.
class LayerChooser {
 public:
  /// A switch's value on a frame.
  using Switches = std::function<std::string_view(const std::string& name, Frame frame)>;

  LayerChooser(std::shared_ptr<const Design> plan, Random random) : design(std::move(plan)), random_(random) {}

  HWY_INLINE double draw(RandomRange span) {
    return span.low == span.high ? span.low : random_.between(span.low, span.high);
  }
  HWY_INLINE float draw_real(RandomRange span) { return static_cast<float>(draw(span)); }
  int draw_whole(RandomRange span);

  /// Works out all that is the same for every play. It comes before choose() and curves_of(), and once is enough.
  void prepare(ParameterBook& parameters);

  /// The layers of a play at `frame`, until the next call. The numbers of the sound itself are left to the caller.
  /// For `unheard_for` frames, later plays get no voice of their own, so they must not use up a variation. Nor
  /// must one that `is_refused`.
  std::span<const ChosenLayer> choose(Frame frame, Frame unheard_for, bool is_refused, int rate,
                                      const Switches& switches) {
    repeats_ = is_refused;
    if (varies_ || !has_played()) choose_anew({frame, rate, switches}, unheard_for);
    return {layers_.data(), chosen_};
  }

  /// The curves that hold for a node with a file, or null. They last as long as the chooser.
  LayerCurves* curves_of(int node) const { return steps_[node].layer.values.curves; }

  bool has_played() const { return chosen_ > 0; }
  /// Whether the last choice was for a play that gets no voice.
  bool repeats() const { return repeats_; }

  std::shared_ptr<const Design> design;
  /// If it has variations, and a limit at which new plays are refused: that limit. Otherwise 0.
  int refuses_at = 0;
  /// The sound that holds each of the design's files.
  std::vector<Sound> sources;
  /// By their numbers in the bank.
  std::shared_ptr<const std::vector<Bus>> buses;

 private:
  // What is left to do at a node for each play.
  struct Step {
    const DesignNode* node = nullptr;
    DesignNode::Kind kind{};
    /// A shuffle keeps them in an order of its own.
    std::vector<Step*> children;
    /// A file's, with the fixed numbers of the nodes down to it.
    ChosenLayer layer;
    std::vector<LayerNumber> ranges;

    // Where its variations have got to.
    /// How many of a shuffle's children, from the first, are still to come in this round.
    std::size_t left = 0;
    /// A sequence's next.
    std::size_t turn = 0;
    Step* last = nullptr;
    Frame frame = 0;
  };
  struct Occasion {
    Frame frame;
    int rate;
    const Switches& switches;
  };

  void prepare(int number, ChosenLayer layer, ParameterBook& parameters);
  void choose_anew(const Occasion& play, Frame unheard_for);
  /// Adds the layers that the node plays.
  void walk(Step& step, const Occasion& play);
  void branch(Step& step, const Occasion& play);
  Step* pick(Step& step, int rate);

  Random random_;
  /// By node.
  std::vector<Step> steps_;
  std::vector<std::unique_ptr<LayerCurves>> curves_;
  /// There is room for the most that a play can have, and the last had this many.
  std::vector<ChosenLayer> layers_;
  std::size_t chosen_ = 0;
  Frame last_heard_ = 0;
  Frame unheard_until_ = 0;
  bool is_prepared_ = false;
  bool repeats_ = false;
  /// False if every play has the same layers.
  bool varies_ = false;
};

}  // namespace sori
