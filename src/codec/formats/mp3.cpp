// libmpg123 decodes the frames. The encoder's delay and padding are trimmed here, because the library's own trimming
// depends on whether it has scanned the file, and a stream that is reopened has not.
#include <fmt/core.h>
#include <mpg123.h>

#include <algorithm>

#include "codec/block_decoder.hpp"
#include "codec/formats.hpp"
#include "codec/limits.hpp"
#include "codec/samples.hpp"

namespace sori::codec {
namespace {

class Mp3Decoder final : public BlockDecoder {
 public:
  explicit Mp3Decoder(Source& source) : source_(source) {}

  Result<> open(FileSurvey& survey) {
    const auto read = [](void* source, void* out, std::size_t count) {
      return static_cast<mpg123_ssize_t>(static_cast<Source*>(source)->read(out, count));
    };
    const auto seek = [](void* source, off_t offset, int whence) {
      return static_cast<off_t>(static_cast<Source*>(source)->seek(offset, whence));
    };
    if (!mpg_) return fail("libmpg123 cannot be started");
    mpg123_handle* mpg = mpg_.get();
    mpg123_replace_reader_handle(mpg, read, seek, nullptr);
    mpg123_param(mpg, MPG123_FLAGS, MPG123_QUIET | MPG123_SKIP_ID3V2 | MPG123_FORCE_FLOAT, 0);
    mpg123_param(mpg, MPG123_RESYNC_LIMIT, -1, 0);
    mpg123_param(mpg, MPG123_INDEX_SIZE, 1000, 0);
    mpg123_frameinfo first{};
    if (!start() || mpg123_info(mpg, &first) != MPG123_OK) return fail("it has no audio: there is no whole MPEG frame");
    info.format = "mp3";
    info.rate = static_cast<int>(first.rate);
    info.channels = first.mode == MPG123_M_MONO ? 1 : 2;
    frame_length_ = mpg123_spf(mpg);
    // A frame can take its bits from those before it: from up to 9 of the smallest in MPEG-1, and 85 in MPEG-2.
    pre_frames_ = first.version == MPG123_1_0 ? 16 : 96;
    mpg123_param(mpg, MPG123_PREFRAMES, pre_frames_, 0);

    long delay = -1;
    long padding = 0;
    mpg123_getstate(mpg, MPG123_ENC_DELAY, &delay, nullptr);
    mpg123_getstate(mpg, MPG123_ENC_PADDING, &padding, nullptr);
    constexpr Frame kDecoderDelay = 529;
    if (delay >= 0) skip_ = delay + kDecoderDelay;
    if (!survey.complete) scan(survey, delay >= 0 ? std::max<Frame>(padding - kDecoderDelay, 0) : 0);
    info.frames = survey.frames;
    info.channels = survey.channels;
    index_.assign(survey.index.begin(), survey.index.end());
    index_step_ = survey.index_step;
    gaps_ = survey.gaps;

    // A file that mixes mono and stereo frames comes out as stereo throughout.
    mpg123_format_none(mpg);
    mpg123_format2(mpg, 0, info.channels == 1 ? MPG123_MONO : MPG123_STEREO, MPG123_ENC_FLOAT_32);
    go_before(0);
    return {};
  }

 private:
  bool start() {
    source_.seek(0);
    return mpg123_open_handle(mpg_.get(), &source_) == MPG123_OK;
  }

  /// Counts the frames, as a file without a Xing header does not say how many it has, and a cut one is wrong.
  void scan(FileSurvey& survey, Frame padding) {
    mpg123_handle* mpg = mpg_.get();
    const std::string head = source_.bytes_at(0, 44);
    const bool has_count = head.find("Xing") != std::string::npos || head.find("Info") != std::string::npos;
    const std::int64_t stated = has_count ? mpg123_framelength(mpg) : 0;
    std::int64_t count = 0;
    std::int64_t end = 0;
    std::int64_t skipped_bytes = 0;
    int stereo_frames = 0;
    // A few frames of another kind are only noise that looks like a header.
    constexpr int kRealRun = 8;
    int strangers = 0;
    mpg123_frameinfo frame{};
    for (int status = MPG123_OK; (status == MPG123_OK || status == MPG123_NEW_FORMAT) && strangers < kRealRun;
         status = mpg123_framebyframe_next(mpg)) {
      mpg123_info(mpg, &frame);
      const std::int64_t at = mpg123_framepos(mpg);
      if (count > 0 && at > end && survey.gaps.size() < kMaxChunks) {
        survey.gaps.push_back({count, at - end});
        skipped_bytes += at - end;
      }
      end = at + frame.framesize;
      ++count;
      strangers = frame.rate == info.rate && mpg123_spf(mpg) == frame_length_ ? 0 : strangers + 1;
      if (frame.mode != MPG123_M_MONO && stereo_frames < kRealRun) ++stereo_frames;
    }
    count -= strangers;
    const bool ends_inside_frame = strangers == 0 && source_.bytes_at(end, 1) == "\xFF";
    if (strangers == kRealRun) {
      info.warnings.push_back(
          fmt::format("it changes to {} Hz part way; only what comes before will play", frame.rate));
    } else if (ends_inside_frame || (count < stated && skipped_bytes == 0)) {
      info.warnings.emplace_back(kCutShort);
    } else if (count < stated) {
      info.warnings.emplace_back(kDamaged);
    }
    // Frames carry no time. Only a stated count tells how many damage destroyed; they are shared out by bytes.
    const std::int64_t most_lost = skipped_bytes * 2 * count / std::max<std::int64_t>(end - skipped_bytes, 1) + 2;
    std::int64_t lost = stated > count && stated - count <= most_lost && skipped_bytes > 0 ? stated - count : 0;
    count += lost;
    if (lost == 0) survey.gaps.clear();
    for (FileSurvey::Gap& gap : survey.gaps) {
      const std::int64_t bytes = gap.lost;
      gap.lost = lost * bytes / skipped_bytes;
      lost -= gap.lost;
      skipped_bytes -= bytes;
    }

    survey.frames = count * frame_length_ - skip_ - (count == stated ? padding : 0);
    survey.channels = stereo_frames == kRealRun ? 2 : info.channels;
    off_t* offsets = nullptr;
    off_t step = 0;
    std::size_t size = 0;
    mpg123_index(mpg, &offsets, &step, &size);
    survey.index.assign(offsets, offsets + size);
    survey.index_step = step;
  }

  std::optional<Block> next_block() override {
    while (!source_.error()) {
      off_t number = 0;
      unsigned char* samples = nullptr;
      std::size_t bytes = 0;
      const int status = mpg123_decode_frame(mpg_.get(), &number, &samples, &bytes);
      if (status != MPG123_OK && status != MPG123_NEW_FORMAT) break;
      if (status != MPG123_OK || bytes != frame_length_ * bytes_per_frame(info)) continue;
      Frame place = number;
      for (const FileSurvey::Gap& gap : gaps_) place += gap.before_frame <= number ? gap.lost : 0;
      return Block{place * frame_length_ - skip_, frame_length_, samples};
    }
    return std::nullopt;
  }

  void go_before(Frame frame) override {
    std::int64_t number = (frame + skip_) / frame_length_;
    for (const FileSurvey::Gap& gap : gaps_) {
      if (gap.before_frame <= number) number = std::max(gap.before_frame - 1, number - gap.lost);
    }
    // The synthesis filter rounds by its place in a ring buffer, which a seek leaves as it is. A fresh start at a
    // multiple of 8 frames finds it where reading straight through would, and so gives the same bits.
    number -= number % 8;
    const bool started =
        start() && mpg123_set_index(mpg_.get(), index_.data(), static_cast<off_t>(index_step_), index_.size()) == 0;
    if (!started || (number > pre_frames_ && mpg123_seek_frame(mpg_.get(), static_cast<off_t>(number), SEEK_SET) < 0)) {
      source_.set_error(fmt::format("cannot seek to frame {}: {}", frame, mpg123_strerror(mpg_.get())));
    }
  }

  Source& source_;
  std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> mpg_{mpg123_new(nullptr, nullptr), mpg123_delete};
  /// Sample frames in an MPEG frame.
  Frame frame_length_ = 0;
  Frame skip_ = 0;
  long pre_frames_ = 0;
  std::vector<off_t> index_;
  std::int64_t index_step_ = 0;
  std::vector<FileSurvey::Gap> gaps_;
};

}  // namespace

Opened open_mp3(Source& source, FileSurvey& survey) { return open_as<Mp3Decoder>(source, survey); }

}  // namespace sori::codec
