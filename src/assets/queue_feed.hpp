#pragma once

#include "assets/clip.hpp"
#include "assets/feed.hpp"

namespace sori {

/// The reading end of a PcmQueue. Its frames count up from the first one pushed.
class QueueFeed : public Feed {
 public:
  /// Its rate and channels. The samples are float.
  virtual const Clip& clip() const = 0;
  /// True the first time only: a queue has one voice.
  virtual bool claim() = 0;
};

}  // namespace sori
