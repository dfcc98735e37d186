#include "mixer/slots/source_reader.hpp"

#include <algorithm>
#include <cstdlib>
#include <type_traits>

#include "assets/samples.hpp"
#include "dsp/convert.hpp"
#include "mixer/tape.hpp"

namespace sori {
namespace {

// The resampler finishes its last group past the end of a part, where a glide can run backwards. The scratch has this
// much room for that at each end, which serves glides up to this steep.
constexpr int kScratchMargin = 3 * kBlockFrames;
constexpr std::int64_t kSteepestGlide = 3 * kOneFrame;

// Only a 16-bit clip is ever asked for as 16-bit.
template <class Sample>
void convert(const Clip& clip, const std::byte* samples, int count, Sample* out, int stride) {
  if (std::is_same_v<Sample, float> && clip.info.fits_16_bits) {
    deinterleave(reinterpret_cast<const std::int16_t*>(samples), clip.info.channels, count, out, stride);
  } else {
    deinterleave(reinterpret_cast<const Sample*>(samples), clip.info.channels, count, out, stride);
  }
}

// Consecutive frames from `place` on. Without samples they are silence, or audio that has not arrived.
struct Piece {
  const std::byte* samples;
  Frame length;
  bool missing = false;
};

Piece piece_at(const Playback& voice, const LoopPath& path, Frame place) {
  const auto [frame, length] = path.at(place);
  if (frame < 0) return {nullptr, -frame};
  const Frame frames = voice.frames();
  if (frame >= frames) return {nullptr, kNever};
  const Run run = voice.feed != nullptr ? voice.feed->run_at(frame) : Run{voice.clip->samples, 0, frames};
  if (run.samples == nullptr) return {nullptr, 1, true};
  return {static_cast<const std::byte*>(run.samples) + (frame - run.begin) * bytes_per_frame(voice.clip->info),
          std::min({length, run.end - frame, frames - frame})};
}

bool is_plain(const Playhead& head, const Sweep& sweep) {
  return sweep.step == kOneFrame && sweep.glide == 0 && head.fraction == 0;
}

int span_of(const Sweep& sweep, int frames, const SincTable& table) {
  return static_cast<int>(sweep.position_after(frames - 1) >> 32) + table.taps();
}

}  // namespace

SourceReader::SourceReader(const Feedback& feedback) : feedback_(feedback), ladder_(SincLadder::shared()) {
  const int longest = static_cast<int>((kBlockFrames + kResampleGroup) * kMaxStep) + ladder_.max_taps();
  // An odd number of rows keeps the channels out of each other's cache sets.
  const int rows = ((longest + 2 * kScratchMargin) / kBlockFrames + 1) | 1;
  stride_ = rows * kBlockFrames;
  std::apply([&](auto&... scratch) { (scratch.resize(stride_ * kMaxChannels), ...); }, scratches_);
}

template <class Sample>
inline void SourceReader::gather(const Playback& voice, const LoopPath& path, Frame place, int count, Window& window,
                                 Sample* out, int stride) {
  const Clip& clip = *voice.clip;
  if (window.holds(place, count)) [[likely]] {
    return convert(clip, window.read(place, count, bytes_per_frame(clip.info)), count, out, stride);
  }
  Tape::Gap gap;
  const int total = count;
  while (count > 0) {
    const Piece piece = piece_at(voice, path, place);
    const int length = static_cast<int>(std::min<Frame>(piece.length, count));
    if (piece.samples != nullptr) {
      convert(clip, piece.samples, length, out, stride);
      if (voice.feed == nullptr) window = {piece.samples, place, place + piece.length};
    } else {
      for (int c = 0; c < clip.info.channels; ++c) std::fill_n(out + c * stride, length, Sample{});
    }
    if (piece.missing) gap = {gap.end == 0 ? total - count : gap.begin, total - count + length};
    place += length;
    out += length;
    count -= length;
  }
  if (feedback_.tape == nullptr || voice.feed == nullptr) return;
  gap = feedback_.tape->gap(voice, gap);
  for (int c = 0; c < clip.info.channels; ++c) {
    Sample* const first = out - total + c * stride;
    std::fill(first + std::min(gap.begin, total), first + std::min(gap.end, total), Sample{});
  }
}

template <class Sample>
inline void SourceReader::resample_block(const Playback& voice, const Playhead& head, const Sweep& sweep,
                                         const SincTable& table, Window& window, Row* rows) {
  const Sweep from{head.fraction, sweep.step, sweep.glide};
  const Frame place = head.place - table.history();
  const int span = span_of(from, kBlockFrames, table);
  const int channels = voice.clip->info.channels;
  if (channels == 1 && window.holds(place, span)) [[likely]] {
    const auto* const samples = reinterpret_cast<const Sample*>(window.read(place, span, sizeof(Sample)));
    return resample(samples, from, table, rows->data(), kBlockFrames);
  }
  gather(voice, head.path, place, span, window, scratch<Sample>(), stride_);
  for (int c = 0; c < channels; ++c)
    resample(scratch<Sample>() + c * stride_, from, table, rows[c].data(), kBlockFrames);
}

void SourceReader::read_block(const Playback& voice, const Playhead& head, const Sweep& sweep, const SincTable& table,
                              Window& window, Row* rows) {
  if (is_plain(head, sweep)) {
    gather(voice, head.path, head.place, kBlockFrames, window, rows->data(), kBlockFrames);
  } else if (voice.clip->info.fits_16_bits) {
    resample_block<std::int16_t>(voice, head, sweep, table, window, rows);
  } else {
    resample_block<float>(voice, head, sweep, table, window, rows);
  }
}

template <class Sample>
void SourceReader::resample_part(const Playback& voice, const Playhead& head, Sweep sweep, const SincTable& table,
                                 int first, int frames, Row* rows) {
  const std::uint64_t last_step = sweep.step + static_cast<std::uint64_t>(sweep.glide * (frames - 1));
  if (std::abs(sweep.glide) > kSteepestGlide) sweep = {.step = (sweep.step + last_step) / 2};
  sweep.position = head.fraction;
  Window window;
  gather(voice, head.path, head.place - table.history(), span_of(sweep, frames, table), window,
         scratch<Sample>() + kScratchMargin, stride_);
  sweep.position += kScratchMargin * kOneFrame;
  for (int c = 0; c < voice.clip->info.channels; ++c) {
    Row part;
    const int groups = (frames + kResampleGroup - 1) / kResampleGroup;
    resample(scratch<Sample>() + c * stride_, sweep, table, part.data(), groups * kResampleGroup);
    std::copy_n(part.begin(), frames, rows[c].begin() + first);
  }
}

void SourceReader::read_part(const Playback& voice, const Playhead& head, const Sweep& sweep, const SincTable& table,
                             int first, int frames, Row* rows) {
  std::fill_n(rows, voice.clip->info.channels, Row{});
  if (is_plain(head, sweep)) {
    Window window;
    gather(voice, head.path, head.place, frames, window, rows->data() + first, kBlockFrames);
  } else if (voice.clip->info.fits_16_bits) {
    resample_part<std::int16_t>(voice, head, sweep, table, first, frames, rows);
  } else {
    resample_part<float>(voice, head, sweep, table, first, frames, rows);
  }
}

bool SourceReader::is_supplied(const Playback& voice, const Playhead& head, Frame count) {
  const LoopPath& path = head.path;
  const Frame end = head.place + count;
  for (Frame place = head.place; place < end;) {
    // Once a whole pass is known to be there, so are the others.
    if (place < path.exit && place >= std::max(head.place, path.start) + (path.end - path.start)) place = path.exit;
    if (place >= end) break;
    const Piece piece = piece_at(voice, path, place);
    if (piece.missing) return false;
    place += piece.length;
  }
  return true;
}

}  // namespace sori
