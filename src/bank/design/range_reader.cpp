#include "bank/design/range_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace sori {
namespace {

// The value has been checked already.
std::vector<JsonValue> items_of_checked(JsonValue value) {
  return value.is(JsonType::kList) ? value.items() : std::vector<JsonValue>();
}

std::optional<RandomRange> range_of_list(JsonValue value) {
  const std::vector<JsonValue> ends = items_of_checked(value);
  if (ends.size() != 2 || !ends[0].is(JsonType::kNumber) || !ends[1].is(JsonType::kNumber)) return {};
  const auto [low, high] = std::minmax({ends[0].number(-HUGE_VAL, HUGE_VAL), ends[1].number(-HUGE_VAL, HUGE_VAL)});
  return RandomRange{low.value_or(0), high.value_or(0)};
}

void add_draws(JsonValue member, std::vector<Draw>& draws) {
  using Key = Draw::Key;
  static constexpr auto kKeys = std::to_array<std::pair<std::string_view, Key>>({{"occlusion", Key::kOcclusion},
                                                                                 {"min_distance", Key::kMinDistance},
                                                                                 {"max_distance", Key::kMaxDistance},
                                                                                 {"loop_start", Key::kLoopStart},
                                                                                 {"loop_end", Key::kLoopEnd},
                                                                                 {"position", Key::kPosition},
                                                                                 {"velocity", Key::kVelocity},
                                                                                 {"direction", Key::kDirection}});
  const auto add = [&](JsonValue value, Draw draw) {
    const auto span = range_of_list(value);
    draw.span = span.value_or(RandomRange());
    if (span) draws.push_back(draw);
  };
  if (const auto number = spatial_number(member.key())) add(member, {.key = Key::kSpatial, .member = number});
  for (const auto& [name, key] : kKeys) {
    if (name != member.key()) continue;
    if (key < Key::kPosition) return add(member, {.key = key});
    int axis = 0;
    for (const JsonValue item : items_of_checked(member)) add(item, {.key = key, .which = axis++});
  }
}

// Reading checked one draw of each, and all of them must keep the order.
void check_order(JsonValue sound, const Design& design, Draw::Key lower, std::optional<double> low, Draw::Key upper,
                 std::optional<double> high, std::string_view keys) {
  const std::optional<double> first_low = low;
  const std::optional<double> first_high = high;
  for (const Draw& draw : design.draws) {
    if (draw.key == lower) low = draw.span.high;
    if (draw.key == upper) high = draw.span.low;
  }
  if (high && *high <= low.value_or(0) && first_high > first_low.value_or(0))
    sound.problem(fmt::format("the ranges of {} overlap", keys));
}

}  // namespace

std::optional<RandomRange> read_range(JsonValue value, double min, double max) {
  const auto number = value.number(min, max);
  if (!number) return {};
  return value.is(JsonType::kList) ? range_of_list(value) : RandomRange{*number, *number};
}

bool take_over_ranges(JsonValue sound, SoundEntry& entry, Design& design, DesignNode& root) {
  const auto spans =
      std::to_array<std::pair<std::string_view, std::optional<RandomRange>*>>({{"volume", &root.volume},
                                                                               {"pitch", &root.pitch},
                                                                               {"pan", &root.pan},
                                                                               {"from", &root.from},
                                                                               {"low_pass", &root.low_pass},
                                                                               {"high_pass", &root.high_pass},
                                                                               {"fade", &root.fade},
                                                                               {"overlap_gain", &design.overlap_gain},
                                                                               {"priority", &design.priority},
                                                                               {"loop_count", &design.loop_count}});
  PlayKeys& keys = entry.keys;
  bool any = false;
  for (const JsonValue member : sound.is(JsonType::kObject) ? sound.members() : std::vector<JsonValue>()) {
    if (!member.is(JsonType::kList)) continue;
    for (const auto& [key, span] : spans) {
      if (key == member.key()) any = (*span = range_of_list(member)).has_value() || any;
    }
    add_draws(member, design.draws);
  }
  for (const SendEntry& send : keys.sends) {
    if (const auto span = range_of_list(JsonValue(send.place, sound.problems())))
      design.draws.push_back({Draw::Key::kSend, *span, send.bus});
  }
  if (root.volume) keys.volume = 1;
  if (root.pitch) keys.pitch = 1;
  if (keys.loop == false) design.loop_count.reset();
  if (design.draws.empty()) return any;

  check_order(sound, design, Draw::Key::kLoopStart, keys.loop_start, Draw::Key::kLoopEnd, keys.loop_end,
              R"("loop_start" and "loop_end")");
  if (keys.space) {
    check_order(sound, design, Draw::Key::kMinDistance, keys.space->min_distance, Draw::Key::kMaxDistance,
                keys.space->max_distance, R"("min_distance" and "max_distance")");
  }
  // The loop is checked against its clip later, so it is left at the latest that it can be.
  for (const Draw& draw : design.draws) {
    if (draw.key == Draw::Key::kLoopStart) keys.loop_start = draw.span.high;
    if (draw.key == Draw::Key::kLoopEnd) keys.loop_end = draw.span.high;
  }
  return true;
}

}  // namespace sori
