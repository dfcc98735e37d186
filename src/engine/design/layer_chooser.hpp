#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "bank/design/design.hpp"
#include "base/random.hpp"
#include "mixer/command.hpp"
#include "mixer/design/layer_curves.hpp"
#include "sori/handles.hpp"
#include "sori/units.hpp"

namespace sori {

class ParameterBook;

/// One file of a play, with what the nodes above it add up to.
struct ChosenLayer {
  LayerValues values;
  int node = 0;
  /// The index of the sound that holds its file.
  std::uint32_t source = 0;
  double from = 0;
  double delay = 0;
  double fade = 0;
  std::optional<bool> loop;
  /// It has none of the four above.
  bool is_simple = true;
  /// Whether its curves do.
  bool has_sends = false;

  /// Takes on a node below those that it has. `draw` makes a number of a RandomRange.
  template <class Draw>
  void descend(const DesignNode& to, Draw&& draw) {
    const auto real = [&](RandomRange span) { return static_cast<float>(draw(span)); };
    if (to.volume) values.volume = std::min(values.volume * real(*to.volume), kMaxVolume);
    if (to.pitch) values.pitch = std::min(values.pitch * real(*to.pitch), kMaxLayerPitch);
    if (to.pan) values.pan += real(*to.pan);
    if (to.low_pass) values.low_pass = real(*to.low_pass);
    if (to.high_pass) values.high_pass = real(*to.high_pass);
    if (!to.from && !to.delay && !to.fade && !to.loop) return;
    is_simple = false;
    if (to.from) from += draw(*to.from);
    if (to.delay) delay += draw(*to.delay);
    if (to.fade) fade = draw(*to.fade);
    if (to.loop) loop = to.loop;
  }
};

/// A designed sound in an engine: it draws the numbers and chooses the files of each play.
class LayerChooser {
 public:
  /// What it needs of the engine.
  struct Surroundings {
    /// A switch's value on a frame.
    std::function<std::string_view(const std::string& name, Frame frame)> switch_at;
    ParameterBook& parameters;
  };

  LayerChooser(std::shared_ptr<const Design> plan, Random random) : design(std::move(plan)), random_(random) {}

  double draw(RandomRange span) { return span.low == span.high ? span.low : random_.between(span.low, span.high); }
  int draw_whole(RandomRange span);
  bool has_played() const { return !layers_.empty(); }

  /// The layers of a play at `frame`, until the next call. The numbers of the sound itself are left to the caller.
  /// For `unheard_for` frames, later plays get no voice of their own, so they must not use up a variation. Nor
  /// must one that `is_refused`.
  std::span<const ChosenLayer> choose(Frame frame, Frame unheard_for, bool is_refused, int rate,
                                      const Surroundings& around) {
    repeats_ = is_refused;
    if (varies_) choose_anew(frame, unheard_for, rate, around);
    return layers_;
  }

  /// The curves that hold for a node with a file, or null. They last as long as the chooser.
  LayerCurves* curves_of(int node, ParameterBook& parameters);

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
  // Where a node with variations has got to.
  struct Turn {
    /// A shuffle's choices, of which the first `left` are still to come in this round.
    std::vector<int> deck;
    std::size_t left = 0;
    int last = -1;
    Frame frame = 0;
  };

  void choose_anew(Frame frame, Frame unheard_for, int rate, const Surroundings& around);
  /// Fills in the last of the layers, and adds others if the node has them.
  void walk(int number, Frame frame, int rate, const Surroundings& around);
  int pick(const DesignNode& node, Turn& turn, int rate);

  Random random_;
  std::vector<Turn> turns_;
  /// By node, for those that have been asked for.
  std::vector<std::optional<std::unique_ptr<LayerCurves>>> curves_;
  std::vector<ChosenLayer> layers_;
  Frame last_heard_ = 0;
  Frame unheard_until_ = 0;
  bool repeats_ = false;
  /// False once it is known that every play has the same layers.
  bool varies_ = true;
};

}  // namespace sori
