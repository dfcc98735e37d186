#include "stage/units/animation.hpp"

#include <fmt/format.h>

#include <array>

#include "stage/units/line_reader.hpp"
#include "stage/units/line_writer.hpp"
#include "stage/units/paths.hpp"
#include "stage/units/text_file.hpp"

namespace sori::stage {
namespace {

constexpr std::array<std::string_view, 3> kAnimationKeys{"sheet", "loop", "frame"};

AnimationFrame read_frame(LineReader& in) {
  return {.x = in.whole_number("x", 0, kMaxSheetPixels),
          .y = in.whole_number("y", 0, kMaxSheetPixels),
          .width = in.whole_number("the width", 1, kMaxSheetPixels),
          .height = in.whole_number("the height", 1, kMaxSheetPixels),
          .seconds = in.number("the time", kMinFrameSeconds, kMaxFrameSeconds),
          .comment = in.take_comment()};
}

}  // namespace

Result<Animation> parse_animation(std::string_view text, const std::string& path) {
  LineReader in(text, path);
  Animation animation;
  while (in.next_line()) {
    const std::string_view key = kAnimationKeys[in.choice("the key", kAnimationKeys)];
    if (key != "frame") in.only_once(key);
    if (key == "sheet") {
      animation.sheet = in.file("the sheet");
    } else if (key == "loop") {
      animation.loop = in.yes_or_no("loop");
    } else if (animation.frames.size() < kMaxAnimationFrames) {
      animation.frames.push_back(read_frame(in));
    } else {
      in.refuse(fmt::format("an animation has at most {} frames", kMaxAnimationFrames));
    }
  }
  if (animation.sheet.empty()) in.refuse("the file ends with no \"sheet\" line");
  if (animation.frames.empty()) in.refuse("the file ends with no \"frame\" line");
  animation.comments = in.comments();
  return in.finish(std::move(animation));
}

Result<Animation> read_animation(const std::string& path) { return read_parsed(path, parse_animation); }

std::string format_animation(const Animation& animation, const std::string& path) {
  LineWriter out(animation.comments);
  out.setting("version", std::to_string(kFormatVersion));
  out.setting("sheet", as_value(relative_path(animation.sheet, path)));
  out.setting("loop", animation.loop ? "yes" : "no");
  for (const AnimationFrame& frame : animation.frames) {
    out.line(fmt::format("frame {} {} {} {} {}", frame.x, frame.y, frame.width, frame.height, frame.seconds),
             frame.comment);
  }
  return out.finish();
}

Result<> write_animation(const Animation& animation, const std::string& path) {
  return write_checked(path, format_animation(animation, path), parse_animation);
}

}  // namespace sori::stage
