#include <opusfile.h>

#include <algorithm>
#include <utility>

#include "codec/block_decoder.hpp"
#include "codec/formats.hpp"
#include "codec/tags/comments.hpp"

namespace sori::codec {
namespace {

class OpusFileDecoder final : public BlockDecoder {
 public:
  explicit OpusFileDecoder(Source& source) : source_(source) {}

  Result<> open(const FileSurvey::Link& link) {
    if (const int error = start(); error != 0) {
      return fail(error == OP_EIMPL ? "its Opus channels have no speaker layout (mapping family 2, 3 or 255)"
                                    : "its Opus headers or timestamps are damaged");
    }
    info.format = "opus";
    info.rate = kOpusRate;
    info.channels = op_channel_count(file_.get(), 0);
    set_layout(vorbis_layout(info.channels));
    samples_.resize(kMaxOpusFrames * info.channels);

    Comments comments;
    const OpusTags& tags = *op_tags(file_.get(), 0);
    for (int i = 0; i < tags.comments; ++i)
      comments.add(std::string_view(tags.user_comments[i], tags.comment_lengths[i]));
    comments.apply(info);

    info.frames = link.frames > 0 ? link.frames : link.overstated ? measure() : op_pcm_total(file_.get(), 0);
    return {};
  }

 private:
  static constexpr int kOpusRate = 48'000;
  static constexpr std::size_t kMaxOpusFrames = 5760;
  /// opusfile's own 80 ms leave an audible difference from reading straight through.
  static constexpr Frame kPreRollFrames = kOpusRate * 3 / 5;

  int start() {
    constexpr OpusFileCallbacks kCallbacks{
        [](void* source, unsigned char* out, int count) {
          return static_cast<int>(static_cast<Source*>(source)->read(out, count));
        },
        [](void* source, opus_int64 offset, int whence) {
          return static_cast<Source*>(source)->seek(offset, whence) < 0 ? -1 : 0;
        },
        [](void* source) { return static_cast<opus_int64>(static_cast<Source*>(source)->position()); }, nullptr};
    int error = 0;
    source_.seek(0);
    file_.reset(op_open_callbacks(&source_, &kCallbacks, nullptr, 0, &error));
    next_ = 0;
    lost_ = false;
    if (file_ && info.channels != 0 && op_channel_count(file_.get(), 0) != info.channels) file_.reset();
    return error;
  }

  std::optional<Block> next_block() override {
    while (file_ && !source_.error()) {
      int link = 0;
      const int frames = op_read_float(file_.get(), samples_.data(), static_cast<int>(samples_.size()), &link);
      if (frames == OP_HOLE || frames == OP_EBADPACKET) {
        lost_ = true;
        continue;
      }
      if (frames <= 0 || link != 0) break;
      if (std::exchange(lost_, false)) next_ = std::clamp<Frame>(op_pcm_tell(file_.get()) - frames, 0, kMaxClipFrames);
      next_ += frames;
      return Block{next_ - frames, frames, samples_.data()};
    }
    return std::nullopt;
  }

  void go_before(Frame frame) override {
    // A seek does not clear all of the decoder's state; only a fresh start repeats the first pass exactly.
    if (file_ && frame > kPreRollFrames && op_pcm_seek(file_.get(), frame - kPreRollFrames) == 0) {
      lost_ = true;
    } else if (start() != 0 || !file_) {
      source_.set_error("its Opus headers can no longer be read");
    }
  }

  Source& source_;
  std::unique_ptr<OggOpusFile, decltype(&op_free)> file_{nullptr, op_free};
  std::vector<float> samples_;
  Frame next_ = 0;
  /// `next_` has to be asked of the library.
  bool lost_ = false;
};

}  // namespace

Opened open_opus(Source& source, const FileSurvey::Link& link) { return open_as<OpusFileDecoder>(source, link); }

}  // namespace sori::codec
