#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "codec/block_decoder.hpp"
#include "codec/bytes.hpp"
#include "codec/checked_decoder.hpp"
#include "codec/formats.hpp"
#include "codec/formats/vorbis_codebooks.hpp"
#include "codec/tags/comments.hpp"

namespace sori::codec {
namespace {

class VorbisDecoder final : public BlockDecoder {
 public:
  explicit VorbisDecoder(Source& source) : source_(source) {}
  ~VorbisDecoder() override { ov_clear(&file_); }

  Result<> open(const FileSurvey::Link& link) {
    if (link.frames == 0 && !has_modest_codebooks(source_))
      return fail("its Vorbis codebooks are too large to be real");
    if (!start()) return fail("its Vorbis headers are damaged");
    const vorbis_info& found = *ov_info(&file_, 0);
    if (auto shape = check_shape(found.rate, found.channels); !shape) return shape;
    info.format = "vorbis";
    info.rate = static_cast<int>(found.rate);
    info.channels = found.channels;
    set_layout(vorbis_layout(info.channels));
    samples_.resize(kReadFrames * info.channels);

    Comments comments;
    const vorbis_comment& tags = *ov_comment(&file_, 0);
    for (int i = 0; i < tags.comments; ++i)
      comments.add(std::string_view(tags.user_comments[i], tags.comment_lengths[i]));
    comments.apply(info);

    find_lead();
    next_ = -lead_;
    info.frames = link.frames > 0 ? link.frames : link.overstated ? measure() : ov_pcm_total(&file_, 0);
    return {};
  }

 private:
  static constexpr int kReadFrames = 1024;
  static constexpr Frame kLongestCarelessLeap = 2048;

  bool start() {
    constexpr ov_callbacks kCallbacks{
        [](void* out, std::size_t size, std::size_t count, void* source) {
          // vorbisfile takes an empty read for an error if errno is set.
          const std::size_t bytes = static_cast<Source*>(source)->read(out, size * count);
          errno = 0;
          return bytes;
        },
        [](void* source, ogg_int64_t offset, int whence) {
          return static_cast<Source*>(source)->seek(offset, whence) < 0 ? -1 : 0;
        },
        nullptr, [](void* source) { return static_cast<long>(static_cast<Source*>(source)->position()); }};
    ov_clear(&file_);
    source_.seek(0);
    next_ = -lead_;
    return ov_open_callbacks(&source_, &file_, nullptr, 0, kCallbacks) == 0 &&
           (info.channels == 0 || ov_info(&file_, 0)->channels == info.channels);
  }

  /// A first page that holds more than its timestamp says has the rest before the start. libvorbis takes that off the
  /// page's last packet alone, which will not do for a file that was cut without decoding: it can be a second.
  void find_lead() {
    const std::string page = source_.bytes_at(file_.dataoffsets[0], 27 + 255);
    Fields fields(page, Endian::kLittle);
    const bool is_plain_page = fields.take(6) == std::string_view("OggS\0\0", 6);
    const auto granule = static_cast<Frame>(fields.u64());
    if (!is_plain_page || granule < 0 || fields.u32() != static_cast<std::uint32_t>(ov_serialnumber(&file_, 0))) return;
    fields.take(8);
    const std::string_view lacings = fields.take(fields.u8());
    std::uint64_t begin = file_.dataoffsets[0] + 27 + lacings.size();
    std::uint64_t end = begin;
    Frame frames = 0;
    long previous = 0;
    for (const char lacing : lacings) {
      end += static_cast<unsigned char>(lacing);
      if (lacing == '\xFF' || end == begin) continue;
      std::string mode = source_.bytes_at(std::exchange(begin, end), 1);
      ogg_packet packet{.packet = reinterpret_cast<unsigned char*>(mode.data()),
                        .bytes = static_cast<long>(mode.size())};
      const long size = vorbis_packet_blocksize(ov_info(&file_, 0), &packet);
      if (size <= 0) return;
      if (previous > 0) frames += (previous + size) / 4;
      previous = size;
    }
    if (frames - granule <= kLongestCarelessLeap || lacings.size() <= 2) return;
    lead_ = frames - granule;
    first_page_end_ = granule;
  }

  std::optional<Block> next_block() override {
    // After a hole vorbisfile counts on as if there were none, until the end of a page tells it the time.
    bool lost = false;
    while (!source_.error()) {
      float** planes = nullptr;
      int link = 0;
      const Frame before = ov_pcm_tell(&file_);
      const long frames = ov_read_float(&file_, &planes, kReadFrames, &link);
      if (frames == OV_HOLE) {
        lost = true;
        continue;
      }
      if (frames <= 0 || link != 0) break;
      // Once the library thinks that it knows the time, it trims nothing.
      if (next_ < 0 && file_.vd.granulepos < 0) file_.vd.granulepos = 0;
      const Frame told = std::clamp<Frame>(ov_pcm_tell(&file_), 0, kMaxClipFrames) - frames;
      const Frame start = next_ < first_page_end_ && !lost ? next_ : told;
      if (lost && start == before) continue;
      // A seek can pass a hole without telling. A small leap is only an encoder's careless timestamp, and would click.
      if (lost || start > next_ + kLongestCarelessLeap) next_ = start;
      interleave_planes<float>(planes, info.channels, frames, samples_.data(), [](float sample) { return sample; });
      next_ += frames;
      return Block{next_ - frames, frames, samples_.data()};
    }
    return std::nullopt;
  }

  void go_before(Frame frame) override {
    const bool on_first_page = lead_ > 0 && frame <= first_page_end_;
    if (!on_first_page && ov_pcm_seek(&file_, frame) == 0 && ov_pcm_tell(&file_) >= 0) {
      next_ = std::min<Frame>(ov_pcm_tell(&file_), kMaxClipFrames);
    } else if (!start()) {
      source_.set_error("its Vorbis headers can no longer be read");
    }
  }

  Source& source_;
  OggVorbis_File file_{};
  std::vector<float> samples_;
  Frame next_ = 0;
  /// How much of the first page comes before frame 0. If any does, where that page ends.
  Frame lead_ = 0;
  Frame first_page_end_ = 0;
};

}  // namespace

Opened open_vorbis(Source& source, const FileSurvey::Link& link) { return open_as<VorbisDecoder>(source, link); }

}  // namespace sori::codec
