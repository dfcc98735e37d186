#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sori/export.h"
#include "sori/handles.hpp"
#include "sori/units.hpp"

namespace sori {

/// Effects always process this many frames at a time.
inline constexpr int kEffectFrames = 128;
inline constexpr int kMaxEffectsPerBus = 64;
inline constexpr int kMaxEffectParameters = 128;

/// A number of an effect that can be changed, with a fade, while it plays.
struct Parameter {
  std::string_view name;
  float initial = 0;
  float min = 0;
  float max = 1;
  /// A fade moves it by equal ratios, as suits a frequency, instead of equal steps. `min` must be above 0.
  bool logarithmic = false;
};

/// One block of a bus, to be changed in place.
struct EffectBlock {
  /// kEffectFrames samples for each channel, in WAV order. They lie end to end and are aligned to 64 bytes.
  float* samples = nullptr;
  /// 1 to 8. It changes only when the output device does.
  int channels = 0;
  /// Each parameter's value on the first frame, and on the first frame of the next block. Go from one to the other
  /// smoothly. They are within their ranges.
  std::span<const float> from;
  std::span<const float> to;
  /// The side chain's bus, laid out as `samples` is. Null if the effect has none.
  const float* side = nullptr;
  /// The engine frame of the first sample.
  Frame frame = 0;
  /// The tempo of the song clock, or 120 without one.
  float bpm = 120;

  std::span<float, kEffectFrames> channel(int index) const {
    return std::span<float, kEffectFrames>(samples + index * kEffectFrames, kEffectFrames);
  }
};

/// A processor on a bus. The built-in effects and a game's own both implement this.
class SORI_API Effect {
 public:
  virtual ~Effect() = default;

  /// Never changes. Any thread.
  virtual std::span<const Parameter> parameters() const { return {}; }

  /// Called once before any block, and not on the audio thread: allocate here, for up to `max_channels`.
  virtual void prepare(int rate, int max_channels) = 0;

  /// On the audio thread: do not lock, allocate, free or do I/O.
  virtual void process(const EffectBlock& block) = 0;

  /// The longest that the output can stay silent while sound is still on its way through, such as a delay's time.
  /// Once input and output have both been silent for this long, process() is not called until there is input again.
  /// On the audio thread.
  virtual Seconds longest_gap() const { return Seconds(0); }

  /// Whether it rings out when it is bypassed or removed: its input is faded, instead of its output. That suits
  /// echoes, and does not suit an effect that undoes a fade, as distortion does. On the audio thread.
  virtual bool has_tail() const { return longest_gap() >= Seconds(0.01); }
};

/// An effect that has been added to a bus.
using EffectId = Handle<struct EffectKind>;

/// How an effect joins its bus.
struct EffectOptions {
  /// What Engine::find_effect knows it by. A built-in effect's default is its type.
  std::string name;
  /// Its place in the chain, where 0 is first. The default is last.
  std::optional<int> position;
  /// The bus that it gets as EffectBlock::side, after that bus's effects and volume.
  Bus side_chain;
  bool bypassed = false;
  /// It is bypassed until frame `at`, and then comes in over `fade`.
  Seconds fade = kDeclick;
  Frame at = kNow;
};

/// How far an engine's effects have been at work. Both are ahead of Engine::frame while a tail rings.
struct EffectActivity {
  /// The end of the last block in which any effect ran.
  Frame ran_until = 0;
  /// The end of the last block in which any effect made a sound above -120 dB.
  Frame sounded_until = 0;
};

/// An effect as it was last set, for a tool to show.
struct EffectInfo {
  struct Value {
    std::string name;
    float value = 0;
    float min = 0;
    float max = 1;
    bool logarithmic = false;
  };

  std::string name;
  Bus bus;
  Bus side_chain;
  bool bypassed = false;
  std::vector<Value> parameters;
};

}  // namespace sori
