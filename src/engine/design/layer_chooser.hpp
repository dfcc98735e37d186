#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "bank/design/design.hpp"
#include "base/random.hpp"
#include "sori/handles.hpp"
#include "sori/units.hpp"

namespace sori {

struct LayerCurves;

/// One file of a play, with what the nodes above it add up to. What is negative is left to the sound.
struct ChosenLayer {
  int node = 0;
  /// Its number in the design's files, and the index of the sound that holds that.
  int file = 0;
  std::uint32_t source = 0;
  std::optional<bool> loop;
  double volume = 1;
  double pitch = 1;
  double pan = 0;
  double from = 0;
  double delay = 0;
  double fade = 0;
  float low_pass = -1;
  float high_pass = -1;

  /// Takes on a node below those that it has. `draw` makes a number of a RandomRange.
  template <class Draw>
  void descend(const DesignNode& to, Draw&& draw) {
    if (to.volume) volume *= draw(*to.volume);
    if (to.pitch) pitch *= draw(*to.pitch);
    if (to.pan) pan += draw(*to.pan);
    if (to.from) from += draw(*to.from);
    if (to.delay) delay += draw(*to.delay);
    if (to.fade) fade = draw(*to.fade);
    if (to.low_pass) low_pass = static_cast<float>(draw(*to.low_pass));
    if (to.high_pass) high_pass = static_cast<float>(draw(*to.high_pass));
    if (to.loop) loop = to.loop;
  }
};

/// A designed sound in an engine: it draws the numbers and chooses the files of each play.
class LayerChooser {
 public:
  /// A switch's value on a frame.
  using Switches = std::function<std::string_view(const std::string& name, Frame frame)>;

  LayerChooser(std::shared_ptr<const Design> plan, Random random) : design(std::move(plan)), random_(random) {}

  double draw(RandomRange span) { return span.low == span.high ? span.low : random_.between(span.low, span.high); }
  int draw_whole(RandomRange span);
  bool has_played() const { return !layers_.empty(); }

  /// The layers of a play at `frame`, until the next call. The numbers of the sound itself are left to the caller.
  /// For `unheard_for` frames, later plays get no voice of their own, so they must not use up a variation. Nor
  /// must one that `is_refused`.
  std::span<const ChosenLayer> choose(Frame frame, Frame unheard_for, bool is_refused, int rate,
                                      const Switches& switches) {
    repeats_ = is_refused;
    if (varies_) choose_anew(frame, unheard_for, rate, switches);
    return layers_;
  }

  /// Whether the last choice was for a play that gets no voice.
  bool repeats() const { return repeats_; }

  std::shared_ptr<const Design> design;
  /// If it has variations, and a limit at which new plays are refused: that limit. Otherwise 0.
  int refuses_at = 0;
  /// The sound that holds each of the design's files.
  std::vector<Sound> sources;
  /// By their numbers in the bank.
  std::shared_ptr<const std::vector<Bus>> buses;
  /// By node, for those that have been played.
  std::vector<std::shared_ptr<const LayerCurves>> curves;

 private:
  // Where a node with variations has got to.
  struct Turn {
    /// A shuffle's choices, of which the first `left` are still to come in this round.
    std::vector<int> deck;
    std::size_t left = 0;
    int last = -1;
    Frame frame = 0;
  };

  void choose_anew(Frame frame, Frame unheard_for, int rate, const Switches& switches);
  /// Fills in the last of the layers, and adds others if the node has them.
  void walk(int number, Frame frame, int rate, const Switches& switches);
  int pick(const DesignNode& node, Turn& turn, int rate);

  Random random_;
  std::vector<Turn> turns_;
  std::vector<ChosenLayer> layers_;
  Frame last_heard_ = 0;
  Frame unheard_until_ = 0;
  bool repeats_ = false;
  /// False once it is known that every play has the same layers.
  bool varies_ = true;
};

}  // namespace sori
