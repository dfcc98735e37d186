#pragma once

#include <memory>
#include <vector>

#include "base/short_mutex.hpp"
#include "sori/handles.hpp"
#include "sori/units.hpp"

namespace sori {

class Voices;

/// Tells other threads how loud each mixed voice is. While nobody is interested, it does nothing.
class GainBoard {
 public:
  struct Entry {
    /// For a layer, its lead.
    Voice voice;
    float gain;
  };

  explicit GainBoard(const Voices& voices);

  /// The board is kept up for as long as any copy of this lives.
  std::shared_ptr<const void> interest() const { return interest_; }
  /// Not the audio thread.
  std::vector<Entry> read();

  /// Audio thread, after each block.
  void end_block(Frame end) {
    if (end % kPeriod == 0 && interest_.use_count() > 1) post(end);
  }

 private:
  static constexpr Frame kPeriod = 1024;

  void post(Frame now);

  const Voices& voices_;
  const std::shared_ptr<const int> interest_ = std::make_shared<const int>();
  // The audio thread only tries it, and skips a turn if a reader has it.
  ShortMutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace sori
