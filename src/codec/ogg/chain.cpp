// Each link is opened as a file of its own. The libraries can follow a chain too, but they keep every link's headers
// in memory, search the file for the links at each open, and lose their way if two have the same serial number, as
// they do in a file joined to itself.
#include <fmt/core.h>

#include <algorithm>

#include "codec/formats.hpp"
#include "codec/ogg/links.hpp"

namespace sori::codec {
namespace {

class OggChain final : public FormatDecoder {
 public:
  explicit OggChain(Source& source) : source_(source) {}

  Result<> open(FileSurvey& survey) {
    std::vector<std::string> warnings;
    auto links = survey.complete ? survey.links : find_ogg_links(source_, warnings);
    if (!links) return fail(links.error());
    links_ = std::move(*links);
    if (auto opened = open_link(0); !opened) return opened;
    info = link_->info;
    order = link_->order;
    info.warnings.insert(info.warnings.end(), warnings.begin(), warnings.end());
    if (survey.complete) {
      info.frames = survey.frames;
      info.channels = survey.channels;
      return {};
    }
    measure_links();
    survey.links = links_;
    return index_ == 0 && link_ ? Result<>{} : open_link(0);
  }

  std::size_t decode(void* out, std::size_t frames) override {
    std::size_t done = 0;
    while (done < frames && link_) {
      if (position_ == links_[index_].frames) {
        if (index_ + 1 == links_.size() || !enter(index_ + 1)) break;
        continue;
      }
      const std::size_t count = std::min<std::uint64_t>(frames - done, links_[index_].frames - position_);
      float* to = static_cast<float*>(out) + done * info.channels;
      const std::size_t decoded = link_->decode(to, count);
      if (link_->info.channels < info.channels) {
        for (std::size_t i = decoded; i-- > 0;) to[2 * i] = to[2 * i + 1] = to[i];
      }
      std::fill(to + decoded * info.channels, to + count * info.channels, 0.0F);
      met_damage = met_damage || link_->met_damage || decoded < count;
      done += count;
      position_ += static_cast<Frame>(count);
    }
    return done;
  }

  void seek(Frame frame) override {
    std::size_t index = 0;
    for (; index + 1 < links_.size() && frame >= links_[index].frames; ++index) frame -= links_[index].frames;
    if ((index != index_ || !link_) && !enter(index)) return;
    if (frame != position_) link_->seek(frame);
    position_ = frame;
  }

 private:
  Result<> open_link(std::size_t index) {
    const FileSurvey::Link& link = links_[index];
    link_.reset();
    index_ = index;
    position_ = 0;
    source_.widen();
    source_.narrow(link.begin, link.end);
    Opened opened = link.is_opus ? left_out("Opus", "SORI_WITH_OPUS") : left_out("Vorbis", "SORI_WITH_VORBIS");
#if SORI_WITH_OPUS
    if (link.is_opus) opened = open_opus(source_, link);
#endif
#if SORI_WITH_VORBIS
    if (!link.is_opus) opened = open_vorbis(source_, link);
#endif
    if (!opened) return fail(opened.error());
    link_ = std::move(*opened);
    return {};
  }

  /// Opens a link that has opened before.
  bool enter(std::size_t index) {
    if (open_link(index) && can_join(link_->info) && link_->info.channels <= info.channels) return true;
    link_.reset();
    source_.set_error("it has changed since it was opened");
    return false;
  }

  bool can_join(const AudioInfo& next) const {
    return next.rate == info.rate && (next.channels == info.channels || next.channels + info.channels == 3);
  }

  /// Adds up the links, and drops those from the first that cannot be part of the same clip.
  void measure_links() {
    links_[0].frames = info.frames;
    for (std::size_t index = 1; index < links_.size() && info.frames <= kMaxClipFrames; ++index) {
      const Result<> opened = open_link(index);
      if (!opened || !can_join(link_->info)) {
        const std::string cause =
            opened ? fmt::format("it changes to {} Hz and {} channels", link_->info.rate, link_->info.channels)
                   : opened.error().message;
        info.warnings.push_back(fmt::format("only the first {} of its {} chained streams will play: at frame {}, {}",
                                            index, links_.size(), info.frames, cause));
        links_.resize(index);
        return;
      }
      links_[index].frames = std::min(link_->info.frames, kMaxClipFrames);
      info.frames += links_[index].frames;
      info.channels = std::max(info.channels, link_->info.channels);
    }
  }

  Source& source_;
  std::vector<FileSurvey::Link> links_;
  std::unique_ptr<FormatDecoder> link_;
  std::size_t index_ = 0;
  /// Within the open link.
  Frame position_ = 0;
};

}  // namespace

Opened open_ogg(Source& source, FileSurvey& survey) { return open_as<OggChain>(source, survey); }

}  // namespace sori::codec
