#pragma once

#include <atomic>

#include "assets/clip.hpp"
#include "assets/feed.hpp"

namespace sori {

/// The reading end of a PcmQueue or a Generator. Its frames count up from the first one made.
class QueueFeed : public Feed {
 public:
  explicit QueueFeed(PcmFormat format) {
    clip_.info.format = "pcm";
    clip_.info.rate = format.rate;
    clip_.info.channels = format.channels;
    clip_.info.frames = kNever;
  }

  /// Its rate and channels. The samples are float.
  const Clip& clip() const { return clip_; }

  /// True the first time only: a queue has one voice.
  bool claim() { return !claimed_.exchange(true); }
  /// For a play that was refused.
  void release() { claimed_ = false; }

  bool is_live() const final { return true; }

 protected:
  int channels() const { return clip_.info.channels; }

 private:
  Clip clip_;
  std::atomic<bool> claimed_{false};
};

}  // namespace sori
