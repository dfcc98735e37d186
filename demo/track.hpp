#pragma once

#include <span>
#include <vector>

namespace sori::demo {

inline constexpr int kRate = 48'000;

/// One sine of an instrument's note.
struct Partial {
  /// Of the note's frequency.
  double ratio;
  double level;
  /// The seconds in which it falls to 1/e.
  double decay;
};

struct Instrument {
  std::vector<Partial> partials;
  double attack = 0.004;
  double release = 0.08;
};

struct Note {
  double at = 0;
  /// 69 is the A at 440 Hz, and each step is a semitone.
  double key = 69;
  /// Until the release starts.
  double length = 1;
  double level = 1;
  double pan = 0;
  /// The semitones that it rises by, each second.
  double rise = 0;
};

/// Audio under construction. What runs past the end comes in again at the start, so a loop has no seam.
class Track {
 public:
  Track(double seconds, int channels);

  void add(const Instrument& instrument, const Note& note);
  /// Noise that swells and dies away, in a band that moves from one frequency to another.
  void add_breath(double at, double length, double level, double from_hz, double to_hz);
  /// Adds a few repeats, each quieter than the last and on the other side.
  void echo(double delay, float level);
  void scale_to_peak(float peak);

  int channels() const { return channels_; }
  std::span<const float> samples() const { return samples_; }

 private:
  void mix(long frame, double value, double pan);

  int channels_;
  std::vector<float> samples_;
};

}  // namespace sori::demo
