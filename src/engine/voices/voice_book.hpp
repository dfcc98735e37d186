#pragma once

#include <hwy/base.h>

#include <cstdint>
#include <memory>
#include <new>
#include <unordered_map>
#include <vector>

#include "assets/feed.hpp"
#include "base/generation.hpp"
#include "base/index_set.hpp"
#include "engine/commands/intent.hpp"
#include "mixer/mixer.hpp"

namespace sori {

/// The callers' side of a voice.
struct VoiceRecord {
  Intent intent;
  Sequence played = 0;
  /// 0 once it has ended.
  std::uint32_t generation = 0;
  Family family;
  std::uint32_t profile = 0;
  /// For a voice of a designed sound, the sound that holds its audio.
  std::uint32_t source = kNoIndex;

  /// It only fades out audio that was replaced.
  bool is_hidden() const { return family.bus == kNoIndex; }
  std::uint32_t audio() const { return source != kNoIndex ? source : family.sound; }
};

/// Hands out voice handles, and takes them back when the mixer has done with them.
class VoiceBook {
 public:
  VoiceBook(const Config& config, Mixer& mixer);

  /// Whether open() can do without allocating.
  bool has_spare() const { return static_cast<std::uint32_t>(count_) < records_.size(); }
  /// How many more can be opened.
  std::size_t room() const { return limit_ - count_; }
  /// There must be room.
  HWY_INLINE Voice open(Frame now, Family family, std::uint32_t source = kNoIndex) {
    const std::uint32_t index = free_.empty() ? find_spare(now) : free_.take();
    const std::uint32_t generation = generations_.next();
    ++count_;
    records_.prefetch_after(index, 16);
    ::new (&records_[index]) VoiceRecord{.generation = generation, .family = family, .source = source};
    return {index, generation};
  }
  void close(std::uint32_t index, Frame now);

  /// Keeps a voice's feed, or audio that its sound no longer has, alive until close().
  void keep(std::uint32_t index, std::shared_ptr<const void> thing) { holdings_[index].push_back(std::move(thing)); }
  void share_holdings(std::uint32_t from, std::uint32_t to) { holdings_[to] = holdings_[from]; }

  VoiceRecord& operator[](std::uint32_t index) { return records_[index]; }
  VoiceRecord* find(Target voice) {
    const bool alive =
        voice.index < used_ && voice.generation != 0 && records_[voice.index].generation == voice.generation;
    return alive ? &records_[voice.index] : nullptr;
  }
  std::vector<Voice> all() const;
  /// No voice has an index this high.
  std::uint32_t used() const { return used_; }
  int count() const { return count_; }

 private:
  void grow_to(std::uint32_t size);
  void turn(Frame now);
  std::uint32_t find_spare(Frame now);

  Mixer& mixer_;
  std::uint32_t limit_;
  // A voice's history is read for as long as its end takes to be heard, so its index rests this long if it can.
  Frame rest_;
  PagedArray<VoiceRecord> records_;
  std::unordered_map<std::uint32_t, std::vector<std::shared_ptr<const void>>> holdings_;
  Generations generations_;
  std::uint32_t used_ = 0;
  // The index of a voice that has ended goes through these in turn.
  IndexSet ended_{limit_};
  IndexSet resting_{limit_};
  IndexSet free_{limit_};
  Frame turned_ = 0;
  std::uint32_t ended_count_ = 0;
  int count_ = 0;
};

}  // namespace sori
