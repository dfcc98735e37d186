#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "assets/buffer.hpp"
#include "assets/clip.hpp"
#include "sori/decoder.hpp"

namespace sori {

/// Streams are fetched in pages of this many frames, and page n starts at n times it.
inline constexpr Frame kPageFrames = 2048;

/// A compressed or streamed clip. Each voice decodes it anew, apart from the pinned runs that they all share so that
/// they can start at once.
class PagedClip : public Clip {
 public:
  /// Opens another decoder on the same audio. An error names the file.
  using Reopen = std::function<Result<std::unique_ptr<Decoder>>(const AudioInfo&)>;

  /// Pins the head and the start of the loop. `decoder` is at frame 0, and `info.bytes` is what `reopen` holds.
  static Result<std::shared_ptr<Clip>> make(ClipInfo info, std::string name, Decoder& decoder, Reopen reopen,
                                            CountedMemory& memory);

  const std::string& name() const { return name_; }
  Result<std::unique_ptr<Decoder>> open() const { return reopen_(info); }

  /// Keeps the audio from `frame` on in memory, for long enough that a stream can catch up.
  Result<> pin(Frame frame) const;
  /// The pinned run that holds this frame, if any. Runs are whole pages. Lock-free.
  Run pinned_at(Frame frame) const;

  /// Decodes the page at `frame` into `out`. `position` is where the decoder stands, and is kept up to date.
  Result<> read_page(Decoder& decoder, Frame& position, Frame frame, std::byte* out) const;
  /// The warning that a decoder has gained by reading, once for the clip and all its voices.
  std::optional<std::string> fresh_warning(const Decoder& decoder) const;

 private:
  struct Pin {
    Run run;
    Buffer buffer;
    std::unique_ptr<Pin> older;
  };

  Frame pin_frames() const;
  /// The pages that pinning `frame` would add.
  Run unpinned_part(Frame frame) const;
  Result<> pin_with(Decoder& decoder, Frame& position, Frame frame) const;

  std::string name_;
  Reopen reopen_;
  CountedMemory* memory_ = nullptr;
  mutable std::atomic<bool> warned_{false};

  // Pins are only ever added, and change nothing that is heard, so a const clip may gain them.
  mutable std::mutex pinning_;
  mutable std::unique_ptr<Pin> pins_;
  mutable std::atomic<const Pin*> newest_{nullptr};
};

}  // namespace sori
