// The bodies of its pages, end to end, are a FLAC file behind a short prefix. The FLAC decoder reads them as one, so it
// finds lengths, seeks and treats damage as it does for any other.
#include <algorithm>

#include "codec/formats.hpp"
#include "codec/ogg/page.hpp"

namespace sori::codec {
namespace {

using Landmark = FileSurvey::Landmark;

constexpr std::uint64_t kOggFlacPrefixBytes = 9;
constexpr std::size_t kMostLandmarks = 512;

std::uint64_t bytes_through(const Landmark& mark) { return mark.before + mark.page.end - mark.page.body; }

// Moves on to the next page of the same stream.
bool step_to_next_page(Source& source, Landmark& mark) {
  if (mark.page.last) return false;
  auto page = next_ogg_page(source, mark.page);
  while (page && page->serial != mark.page.serial) page = next_ogg_page(source, *page);
  if (!page || page->first) return false;
  mark = {*page, bytes_through(mark)};
  return true;
}

std::vector<Landmark> find_landmarks(Source& source, const OggPage& first) {
  Landmark mark{first};
  std::vector<Landmark> marks{mark};
  for (std::size_t page = 1, spacing = 1; step_to_next_page(source, mark); ++page) {
    if (marks.size() == kMostLandmarks) {
      for (std::size_t i = 0; i < kMostLandmarks / 2; ++i) marks[i] = marks[2 * i];
      marks.resize(kMostLandmarks / 2);
      spacing *= 2;
    }
    if (page % spacing == 0) marks.push_back(mark);
  }
  marks.push_back(mark);
  return marks;
}

class PageBodies final : public Reader {
 public:
  PageBodies(Source& source, std::vector<Landmark> marks) : source_(source), marks_(std::move(marks)), at_(marks_[0]) {}

  std::uint64_t size() const override { return bytes_through(marks_.back()); }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> out) override {
    const Landmark& nearest = *std::prev(std::ranges::upper_bound(marks_, offset, {}, &Landmark::before));
    if (at_.before > offset || at_.before < nearest.before) at_ = nearest;
    std::size_t done = 0;
    while (done < out.size() && !source_.error()) {
      const std::uint64_t from = offset + done;
      if (from < bytes_through(at_)) {
        source_.seek(at_.page.body + from - at_.before);
        done += source_.read(&out[done], std::min<std::uint64_t>(out.size() - done, bytes_through(at_) - from));
      } else if (!step_to_next_page(source_, at_)) {
        break;
      }
    }
    return done;
  }

 private:
  Source& source_;
  std::vector<Landmark> marks_;
  Landmark at_;
};

class OggFlacDecoder final : public FormatDecoder {
 public:
  explicit OggFlacDecoder(Source& source) : source_(source) {}

  Result<> open(FileSurvey& survey) {
    if (!survey.complete) {
      const std::optional<OggPage> first = next_ogg_page(source_);
      if (!first) return fail("it is cut short inside its header");
      survey.landmarks = find_landmarks(source_, *first);
    }
    bodies_ = std::make_unique<Source>(std::make_unique<PageBodies>(source_, survey.landmarks));
    bodies_->narrow(kOggFlacPrefixBytes, bodies_->size());
    Opened opened = open_flac(*bodies_, survey);
    if (!opened) return fail(opened.error());
    flac_ = std::move(*opened);
    info = flac_->info;
    const OggPage& last = survey.landmarks.back().page;
    if (next_ogg_page(source_, last)) {
      info.warnings.emplace_back("only the first of its streams will play");
    } else if (!last.last && info.warnings.empty()) {
      info.warnings.emplace_back(kCutShort);
    }
    return {};
  }

  std::size_t decode(void* out, std::size_t frames) override {
    const std::size_t decoded = flac_->decode(out, frames);
    met_damage = flac_->met_damage;
    if (bodies_->error()) source_.set_error("it has changed since it was opened");
    return decoded;
  }

  void seek(Frame frame) override { flac_->seek(frame); }

 private:
  Source& source_;
  std::unique_ptr<Source> bodies_;
  std::unique_ptr<FormatDecoder> flac_;
};

}  // namespace

Opened open_ogg_flac(Source& source, FileSurvey& survey) { return open_as<OggFlacDecoder>(source, survey); }

}  // namespace sori::codec
