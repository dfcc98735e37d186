#pragma once

namespace sori {

/// Finds the steady line through a device's jittery reports of when its audio is heard. It is a Kalman filter on
/// offset and drift that learns how noisy the reports are, and starts over when they step. All is in seconds.
class ClockFilter {
 public:
  /// Forgets everything, for a new device.
  void restart(double audio, double heard);
  /// Jumps to this report, and keeps what it knows of the device's drift and noise.
  void step_to(double audio, double heard);
  /// Takes the report that second `audio` of the output is heard at time `heard`. Returns the size of the step if
  /// the reports have made one, and else 0. One wild report is not a step; three in a row are.
  double update(double audio, double heard);

  double heard_at(double audio) const { return heard_ + (audio - audio_) * pace(); }
  /// Seconds of the host per second of audio.
  double pace() const { return 1 + drift_; }

 private:
  double audio_ = 0;
  double heard_ = 0;
  double drift_ = 0;
  /// The covariance of heard_ and drift_.
  double heard_variance_ = 0;
  double covariance_ = 0;
  double drift_variance_ = 0;

  double noise_variance_ = 0;
  int reports_ = 0;
  double last_error_ = 0;
  double recent_error_ = 0;
};

}  // namespace sori
