#include "codec/tags/comments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.hpp"
#include "codec/limits.hpp"
#include "codec/speakers.hpp"

namespace sori::codec {
namespace {

constexpr std::string_view kChapter = "CHAPTER";
constexpr std::string_view kMaskTag = "WAVEFORMATEXTENSIBLECHANNELMASK";

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlank{" \t\r\n\"\0", 6};
  text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

std::optional<double> parse_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed);
  if (error != std::errc{} || end != text.data() + text.size() || !(value >= 0)) return std::nullopt;
  return value;
}

/// CHAPTER001, but not CHAPTER001NAME.
bool is_chapter_time(std::string_view name) {
  return name.starts_with(kChapter) && name.size() > kChapter.size() &&
         name.find_first_not_of("0123456789", kChapter.size()) == std::string_view::npos;
}

}  // namespace

std::optional<Frame> parse_position(std::string_view text, int rate) {
  std::string spelled = upper_case(trimmed(text));
  // A comma is a decimal point only in a clock time: "44,100" could as well be a count.
  if (spelled.find(':') != std::string::npos) std::ranges::replace(spelled, ',', '.');
  std::string_view rest = spelled;
  double frames_each = rest.find_first_of(":.") == std::string_view::npos ? 1 : rate;
  if (rest.ends_with('S')) {
    const bool milliseconds = rest.ends_with("MS");
    frames_each = milliseconds ? rate / 1000.0 : rate;
    rest = trimmed(rest.substr(0, rest.size() - (milliseconds ? 2 : 1)));
  }
  if (std::ranges::count(rest, ':') > 2) return std::nullopt;
  double total = 0;
  for (std::size_t colon = 0; colon != std::string_view::npos; rest.remove_prefix(colon + 1)) {
    colon = rest.find(':');
    const auto part = parse_number(rest.substr(0, colon));
    if (!part) return std::nullopt;
    total = total * 60 + *part;
  }
  const double frames = total * frames_each;
  if (!(frames <= kMaxClipFrames)) return std::nullopt;
  return std::llround(frames);
}

void Comments::add(std::string_view name, std::string_view value) {
  if (name.size() > 64 || tags_.size() >= 2 * kMaxMarkers + 8) return;
  std::string key = upper_case(name);
  std::erase_if(key, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
  if (key == "LOOPBEGIN") key = "LOOPSTART";
  if (key == "LOOPLEN") key = "LOOPLENGTH";
  if (key.starts_with("LOOP") || key.starts_with(kChapter) || key == kMaskTag) {
    tags_.emplace(std::move(key), value.substr(0, kMaxMarkerNameBytes));
  }
}

void Comments::add(std::string_view comment) {
  const std::size_t equals = comment.find('=');
  if (equals == std::string_view::npos) return;
  const std::string_view name = comment.substr(0, equals);
  const std::string_view value = comment.substr(equals + 1);
  // Editors with no custom fields lead people to type "LOOPSTART=0" into the comment field.
  const std::size_t inner = value.find('=');
  if (inner != std::string_view::npos && name.size() == 7 && upper_case(name) == "COMMENT") {
    add(value.substr(0, inner), value.substr(inner + 1));
  } else {
    add(name, value);
  }
}

void Comments::apply(AudioInfo& info) const {
  if (!info.loop) apply_loop(info);
  for (const auto& [name, value] : tags_) {
    if (!is_chapter_time(name)) continue;
    const auto title = tags_.find(name + "NAME");
    if (const auto frame = parse_position(value, info.rate)) {
      info.markers.push_back({*frame, title == tags_.end() ? "" : title->second});
    }
  }
  if (const auto mask = tags_.find(kMaskTag); mask != tags_.end()) {
    const std::string hex = upper_case(trimmed(mask->second));
    if (hex.starts_with("0X")) std::from_chars(hex.data() + 2, hex.data() + hex.size(), info.speakers, 16);
  }
}

void Comments::apply_loop(AudioInfo& info) const {
  bool readable = true;
  const auto position = [&](std::string_view name) -> std::optional<Frame> {
    const auto tag = tags_.find(name);
    if (tag == tags_.end() || trimmed(tag->second).empty()) return std::nullopt;
    const auto frame = parse_position(tag->second, info.rate);
    if (!frame) {
      info.warnings.push_back(
          fmt::format("its {} of \"{}\" is not a frame count or a time, so its loop is ignored", name, tag->second));
      readable = false;
    }
    return frame;
  };
  const auto start = position("LOOPSTART");
  const auto length = position("LOOPLENGTH");
  const auto end = position("LOOPEND");
  if (!readable || (!start && !length && !end)) return;
  // A length goes first, as tools disagree on whether an end is inclusive. For both, 0 means the end of the file.
  LoopRegion loop{start.value_or(0), kMaxClipFrames};
  if (length > 0) {
    loop.end = loop.start + *length;
  } else if (end > 0) {
    loop.end = *end;
  }
  info.loop = loop;
}

std::vector<std::string> comments_for(const AudioInfo& info) {
  std::vector<std::string> comments;
  if (info.loop) {
    comments.push_back(fmt::format("LOOPSTART={}", info.loop->start));
    comments.push_back(fmt::format("LOOPLENGTH={}", info.loop->end - info.loop->start));
  }
  const std::size_t digits = info.markers.size() > 1000 ? 5 : 3;
  for (std::size_t i = 0; i < info.markers.size(); ++i) {
    // Other readers take exactly three decimals; more are written only where those would miss the frame.
    const Frame frame = info.markers[i].frame;
    const Frame seconds = frame / info.rate;
    const double fraction = static_cast<double>(frame % info.rate) / info.rate;
    std::string decimals = fmt::format("{:.3f}", fraction);
    if (parse_position(decimals, info.rate) != frame % info.rate) decimals = fmt::format("{:.7f}", fraction);
    comments.push_back(fmt::format("CHAPTER{:0{}}={:02}:{:02}:{:02}{}", i, digits, seconds / 3600, seconds / 60 % 60,
                                   seconds % 60, decimals.substr(1)));
    comments.push_back(fmt::format("CHAPTER{:0{}}NAME={}", i, digits, info.markers[i].name));
  }
  if (info.speakers != 0 && info.speakers != usual_speakers(info.channels)) {
    comments.push_back(fmt::format("WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x{:04X}", info.speakers));
  }
  return comments;
}

}  // namespace sori::codec
