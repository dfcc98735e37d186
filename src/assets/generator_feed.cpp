#include "assets/generator_feed.hpp"

#include <algorithm>
#include <vector>

#include "assets/samples.hpp"
#include "codec/checked_decoder.hpp"
#include "dsp/sinc_ladder.hpp"

namespace sori {
namespace {

// Always the same amount, so that what a generator makes cannot depend on how its voice is played.
constexpr Frame kGeneratedFrames = 128;

// Enough for a block and a fade-out at the highest pitch, and for the longest resampler to look both ways.
Frame generator_ring_frames(int engine_rate) {
  const double ahead = static_cast<double>(kBlockFrames + declick_frames(engine_rate)) * kMaxStep;
  const Frame frames = static_cast<Frame>(ahead) + 2 * SincLadder::shared().max_taps();
  return (frames / kGeneratedFrames + 2) * kGeneratedFrames;
}

class GeneratorFeed final : public QueueFeed {
 public:
  GeneratorFeed(std::shared_ptr<Generator> generator, PcmFormat format, int engine_rate)
      : QueueFeed(format),
        generator_(std::move(generator)),
        size_(generator_ring_frames(engine_rate)),
        samples_(size_ * format.channels),
        fresh_(kGeneratedFrames * format.channels) {}

  void want(std::span<const Demand> demands) override {
    const Demand& demand = demands.front();
    while (made_ < demand.place + demand.needed && length_ == kNever) {
      std::ranges::fill(fresh_, 0.0F);
      const auto frames = static_cast<Frame>(std::min<std::size_t>(generator_->generate(fresh_), kGeneratedFrames));
      copy_finite(fresh_, &samples_[made_ % size_ * channels()]);
      made_ += frames;
      if (frames < kGeneratedFrames) length_ = made_;
    }
  }

  Run run_at(Frame frame) override {
    if (frame >= made_) return {};
    const Frame offset = frame % size_;
    return {&samples_[offset * channels()], frame, std::min(made_, frame + size_ - offset)};
  }

  Frame frames() const override { return length_; }

 private:
  std::shared_ptr<Generator> generator_;
  const Frame size_;
  std::vector<float> samples_;
  std::vector<float> fresh_;
  Frame made_ = 0;
  Frame length_ = kNever;
};

}  // namespace

Result<std::shared_ptr<QueueFeed>> make_generator_feed(std::shared_ptr<Generator> generator, int engine_rate) {
  constexpr std::string_view kName = "generator";
  if (generator == nullptr) return fail_in(kName, "it is null");
  const PcmFormat format = generator->format();
  if (auto valid = codec::check_shape(format.rate, format.channels); !valid) {
    return fail_in(kName, valid.error().message);
  }
  return std::make_shared<GeneratorFeed>(std::move(generator), format, engine_rate);
}

}  // namespace sori
