#include "mixer/renderer.hpp"

#include <algorithm>

#include "base/flush_to_zero.hpp"
#include "dsp/convert.hpp"

namespace sori {

void Renderer::pull(std::span<float> out, int channels) {
  const FlushToZero flush_to_zero;
  if (channels != channels_) {
    limiter_.silence_from(std::min(channels, channels_));
    mixer_.set_outputs(channels);
    channels_ = channels;
  }
  const std::size_t frames = out.size() / channels;
  for (std::size_t done = 0; done < frames;) {
    if (used_ == kBlockFrames) next_block();
    const int count = static_cast<int>(std::min<std::size_t>(kBlockFrames - used_, frames - done));
    interleave(block_->data(), channels, used_, count, out.data() + done * channels);
    used_ += count;
    done += count;
  }
  delivered_.set(delivered_.get() + frames);
  applied_.set(used_ == kBlockFrames ? mixer_.taken() : taken_by_block_);
}

void Renderer::next_block() {
  // The first time round, what comes out of the limiter is the silence before frame 0.
  for (int blocks = block_ == nullptr ? 2 : 1; blocks > 0; --blocks) {
    taken_by_block_ = mixer_.taken();
    mixer_.mix(limiter_.input());
    block_ = &limiter_.process(channels_);
  }
  mixer_.observe_output(*block_, mixer_.frontier() - 2 * kBlockFrames);
  used_ = 0;
}

}  // namespace sori
