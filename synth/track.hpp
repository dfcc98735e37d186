#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "sori/result.hpp"

namespace sori::synth {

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

/// A burst of noise that starts at once and dies away, as of a cymbal, a snare or a blast.
struct Burst {
  double at = 0;
  /// The seconds in which it falls to 1/e. It lasts seven times that.
  double decay = 0.05;
  double level = 1;
  /// The middle of its band moves from one to the other.
  double from_hz = 4000;
  double to_hz = 4000;
  double pan = 0;
};

/// Audio under construction. What runs past the end comes in again at the start, so a loop has no seam.
class Track {
 public:
  Track(double seconds, int channels);

  void add(const Instrument& instrument, const Note& note);
  /// Noise that swells and dies away, in a band that moves from one frequency to another.
  void add_breath(double at, double length, double level, double from_hz, double to_hz);
  void add_burst(const Burst& burst);
  /// Any other sound: `wave` is called once a frame, in order, with the seconds since `at`. Its ends are eased.
  void add_wave(double at, double length, const std::function<double(double)>& wave, double pan = 0);
  /// Mixes in a track with as many channels.
  void add(const Track& other, double at = 0, float level = 1);
  /// Adds a few repeats, each quieter than the last and on the other side.
  void echo(double delay, float level);
  void scale_to_peak(float peak);

  /// Writes a `.wav`, `.flac` or `.ogg` file.
  Result<> save(std::string_view path) const;

  int channels() const { return channels_; }
  std::span<const float> samples() const { return samples_; }

 private:
  void mix(long frame, double value, double pan);

  int channels_;
  std::vector<float> samples_;
};

}  // namespace sori::synth
