#include <algorithm>

#include "meters/recorder_probe.hpp"
#include "mixer/speaker_map.hpp"

namespace sori {
namespace {

constexpr std::size_t kSamplesPerWrite = 16'384;

}  // namespace

RecorderProbe::RecorderProbe(const ProbeSetup& setup, std::unique_ptr<Encoder> encoder)
    : Probe(setup, Reach::kRendered, Seconds(10)), channels_(setup.channels), encoder_(std::move(encoder)) {}

void RecorderProbe::hear(const BlockRing::Piece& piece) {
  if (result_ && !end_) end_ = result_->first_frame = piece.frame;
  fill_gap(piece.frame);
  if (!result_) return;
  if (piece.channels == channels_) {
    waiting_.insert(waiting_.end(), piece.samples.begin(), piece.samples.end());
  } else {
    append_converted(piece);
  }
  *end_ += std::ssize(piece.samples) / piece.channels;
  write_if_full();
}

// What was missed becomes silence, so that the rest stays in time with a video.
void RecorderProbe::fill_gap(Frame until) {
  while (result_ && *end_ < until) {
    const Frame frames = std::min<Frame>(until - *end_, kBlockFrames);
    waiting_.resize(waiting_.size() + frames * channels_);
    result_->lost_frames += frames;
    *end_ += frames;
    write_if_full();
  }
}

// The output has moved to a device with other speakers.
void RecorderProbe::append_converted(const BlockRing::Piece& piece) {
  std::array<ChannelGains, kMaxChannels> gains{};
  SpeakerMap(channels_).route({piece.channels}, pan_gains(0, piece.channels), gains.data());
  for (std::size_t frame = 0; frame < piece.samples.size(); frame += piece.channels) {
    for (int to = 0; to < channels_; ++to) {
      float sum = 0;
      for (int from = 0; from < piece.channels; ++from) sum += piece.samples[frame + from] * gains[from][to];
      waiting_.push_back(sum);
    }
  }
}

void RecorderProbe::write_if_full() {
  if (waiting_.size() < kSamplesPerWrite) return;
  settle(encoder_->write(waiting_));
  waiting_.clear();
}

void RecorderProbe::settle(const Result<>& step) {
  if (step) return;
  result_ = fail(step.error());
  complain(step.error().message);
}

void RecorderProbe::finish() {
  if (end_) fill_gap(drained_to());
  if (result_) settle(encoder_->write(waiting_).and_then([&] { return encoder_->finish(); }));
  if (result_ && end_) result_->frames = *end_ - result_->first_frame;
  encoder_.reset();
}

Result<RecordedAudio> RecorderProbe::stop() {
  close();
  return result_;
}

Result<RecordedAudio> AudioRecorder::stop() { return probe_ ? probe_->stop() : fail("nothing was being recorded"); }

}  // namespace sori
