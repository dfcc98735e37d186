#include "engine/design/draws.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sori {

void draw_options(const SoundRecord& sound, const PlayOptions& options, PlayOptions& drawn) {
  using Key = Draw::Key;
  LayerChooser& chooser = *sound.chooser;
  const SoundSettings& settings = sound.settings;
  drawn = options;
  const auto spatial = [&]() -> Spatial& {
    return drawn.spatial ? *drawn.spatial : drawn.spatial.emplace(settings.spatial);
  };
  for (const Draw& draw : chooser.design->draws) {
    const double number = chooser.draw(draw.span);
    const auto value = static_cast<float>(number);
    const auto set_axis = [&](std::optional<Vec3> PlayOptions::*own, const std::optional<Vec3>& sounds) {
      if (options.*own) return;
      Vec3 vector = (drawn.*own).value_or(sounds.value_or(Vec3{}));
      *std::array{&vector.x, &vector.y, &vector.z}.at(draw.which) = value;
      drawn.*own = vector;
    };
    if (draw.key == Key::kOcclusion && !options.occlusion) drawn.occlusion = value;
    if (draw.key == Key::kPosition && !options.emitter) set_axis(&PlayOptions::position, settings.position);
    if (draw.key == Key::kVelocity) set_axis(&PlayOptions::velocity, settings.velocity);
    if (draw.key == Key::kDirection) set_axis(&PlayOptions::direction, settings.direction);
    if (draw.key == Key::kSpatial && !options.spatial) spatial().*draw.member = value;
    if (draw.key == Key::kMinDistance && !options.spatial) spatial().min_distance = value;
    if (draw.key == Key::kMaxDistance && !options.spatial) spatial().max_distance = value;
    if (draw.key == Key::kSend) {
      const Bus bus = (*chooser.buses)[draw.which];
      if (std::ranges::count(options.sends, bus, &Send::to) == 0) drawn.sends.push_back({bus, value});
    }
    // Without its clip, which only the memory budget takes from such a sound, it loops as late as it can.
    const bool is_loop_point = draw.key == Key::kLoopStart || draw.key == Key::kLoopEnd;
    if (is_loop_point && !options.loop_region && settings.loop_region && sound.clip != nullptr) {
      LoopRegion region = drawn.loop_region.value_or(*settings.loop_region);
      (draw.key == Key::kLoopStart ? region.start : region.end) = std::llround(number * sound.clip->info.rate);
      drawn.loop_region = region;
      drawn.loop = options.loop.value_or(options.loop_count || settings.loop);
    }
  }
}

}  // namespace sori
