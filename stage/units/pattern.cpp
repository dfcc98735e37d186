#include "stage/units/pattern.hpp"

#include <fmt/format.h>

#include "stage/units/line_reader.hpp"
#include "stage/units/line_writer.hpp"
#include "stage/units/text_file.hpp"

namespace sori::stage {
namespace {

Waypoint read_waypoint(LineReader& in) {
  Waypoint waypoint;
  waypoint.state = static_cast<UnitState>(in.choice("the state", std::span(kStateNames).first(2)));
  waypoint.place.x = in.number("x", -kMaxPixels, kMaxPixels);
  waypoint.place.y = in.number("y", -kMaxPixels, kMaxPixels);
  waypoint.wait = in.number("the wait", 0, kMaxWaitSeconds);
  if (in.has_more()) waypoint.speed = in.number("the speed", kMinSpeed, kMaxSpeed);
  waypoint.comment = in.take_comment();
  return waypoint;
}

}  // namespace

Result<Pattern> parse_pattern(std::string_view text, const std::string& path) {
  LineReader in(text, path);
  if (!in.next_line()) in.refuse("the count of waypoints is missing");
  const auto count = static_cast<std::size_t>(in.whole_number("the count of waypoints", 0, kMaxWaypoints));
  const int count_line = in.line();
  in.only_once("count");

  Pattern pattern;
  while (in.next_line()) {
    if (pattern.waypoints.size() == count) {
      in.refuse(fmt::format("this is waypoint {}, but the count on line {} is {}", count + 1, count_line, count));
    }
    pattern.waypoints.push_back(read_waypoint(in));
  }
  if (pattern.waypoints.size() < count) {
    in.refuse_at(count_line, fmt::format("the count is {}, but the file has only {}", count, pattern.waypoints.size()));
  }
  pattern.comments = in.comments();
  return in.finish(std::move(pattern));
}

Result<Pattern> read_pattern(const std::string& path) { return read_parsed(path, parse_pattern); }

std::string format_pattern(const Pattern& pattern) {
  LineWriter out(pattern.comments);
  out.keyed_line("count", std::to_string(pattern.waypoints.size()));
  for (const Waypoint& waypoint : pattern.waypoints) {
    std::string text = fmt::format("{} {} {} {}", waypoint.state == UnitState::kIdle ? "Idle" : "Walk",
                                   waypoint.place.x, waypoint.place.y, waypoint.wait);
    if (waypoint.speed) text += fmt::format(" {}", *waypoint.speed);
    out.line(text, waypoint.comment);
  }
  return out.finish();
}

Result<> write_pattern(const Pattern& pattern, const std::string& path) {
  return write_checked(path, format_pattern(pattern), parse_pattern);
}

}  // namespace sori::stage
