#include "spatial/world.hpp"

#include <algorithm>

#include "spatial/attenuation.hpp"
#include "spatial/vectors.hpp"

namespace sori {
namespace {

// Within this many metres a source loses its direction, so that it can pass through the listener smoothly.
constexpr float kHeadMetres = 0.25F;

// Air at 20 °C and half humidity takes about 1.6e-9 dB per metre per hertz squared. That is 3 dB at this frequency
// over the root of the distance in metres.
constexpr float kAirCutoffHz = 43'000;

float inside(const ZoneShape& zone, Vec3 point) {
  const Vec3 offset = point - zone.position;
  const auto out = [](float along, float size) { return std::max(std::abs(along) - size / 2, 0.0F); };
  const float distance = length({out(offset.x, zone.size.x), out(offset.y, zone.size.y), out(offset.z, zone.size.z)});
  return distance <= zone.radius ? 1 : std::max(1 - (distance - zone.radius) / zone.edge, 0.0F);
}

}  // namespace

World::World(int rate) : rate_(static_cast<float>(rate)) {
  for (ZoneShape& zone : zones_) zone.send.level = 0;
  set_space({});
}

void World::set_space(const Space& space) {
  space_ = space;
  square_up(origin_, {0, 0, space.left_handed ? 1.0F : -1.0F}, {0, 1, 0});
  for (Ears& ears : ears_)
    square_up(ears, ears.turned ? ears.forward : origin_.forward, ears.turned ? ears.up : origin_.up);
}

void World::square_up(Ears& ears, Vec3 forward, Vec3 up) const {
  ears.forward = normalised(forward);
  const Vec3 side = normalised(cross(ears.forward, normalised(up)));
  ears.up = cross(side, ears.forward);
  ears.right = side * (space_.left_handed ? -1 : 1);
}

void World::turn(int listener, Vec3 forward, Vec3 up) {
  ears_[listener].turned = true;
  square_up(ears_[listener], forward, up);
}

void World::set_zone(std::uint32_t index, const ZoneShape& shape) {
  zones_[index] = shape;
  zone_count_ = std::max(zone_count_, index + 1);
  while (zone_count_ > 0 && zones_[zone_count_ - 1].send.level == 0) --zone_count_;
}

std::span<const World::Ears> World::ears_for(const Source& source) const {
  return source.relative ? std::span(&origin_, 1) : std::span(ears_.data(), count_);
}

// The weights add up to 1 and fall with the eighth power of distance. So the nearest listener has nearly all, and a
// sound that passes between two changes over smoothly.
template <class Visit>
void World::for_each_listener(const Source& source, Frame frame, Visit&& visit) const {
  const std::span<const Ears> all = ears_for(source);
  const Vec3 position = source.point.position_at(frame, pace());
  const auto offset_from = [&](const Ears& ears) { return position - ears.point.position_at(frame, pace()); };
  if (all.size() == 1) {
    const Vec3 offset = offset_from(all[0]);
    return visit(all[0], offset, length(offset), 1.0F);
  }
  std::array<float, kMaxListeners> distances{};
  std::array<float, kMaxListeners> weights{};
  for (std::size_t i = 0; i < all.size(); ++i) distances[i] = length(offset_from(all[i]));
  const float nearest = *std::min_element(distances.begin(), distances.begin() + all.size());
  const float head = kHeadMetres * space_.units_per_metre;
  float total = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    float weight = (nearest + head) / (distances[i] + head);
    for (int squarings = 0; squarings < 3; ++squarings) weight *= weight;
    total += weights[i] = weight;
  }
  for (std::size_t i = 0; i < all.size(); ++i) visit(all[i], offset_from(all[i]), distances[i], weights[i] / total);
}

float World::gain_from(const Source& source, Vec3 offset, float distance) const {
  const Spatial& sound = source.sound;
  float gain = distance_gain(sound, distance, space_.units_per_metre);
  if (sound.cone_outer + sound.cone_inner < 720 && source.point.has_facing() && distance > 0) {
    const float outside_head = std::min(distance / (kHeadMetres * space_.units_per_metre), 1.0F);
    gain *= std::lerp(1.0F, cone_gain(sound, -dot(source.point.facing(), offset) / distance), outside_head);
  }
  return gain + (1 - sound.blend) * (1 - gain);
}

float World::gain(const Source& source, Frame frame) const {
  float gain = 0;
  for_each_listener(source, frame, [&](const Ears&, Vec3 offset, float distance, float weight) {
    gain += weight * gain_from(source, offset, distance);
  });
  return gain;
}

Vec3 World::direction_from(const Ears& ears, const Spatial& sound, Vec3 offset, float distance) const {
  // A source that fills a cone of half-angle a has a mean direction of length (1 + cos a) / 2.
  float focus = 1 - sound.spread;
  if (sound.radius > 0) {
    const float sine = sound.radius / std::max(distance, sound.radius);
    focus *= distance < sound.radius ? distance / sound.radius / 2 : (1 + std::sqrt(1 - sine * sine)) / 2;
  }
  if (space_.pan_width > 0) {
    const float side = std::clamp(2 * dot(offset, ears.right) / space_.pan_width, -1.0F, 1.0F);
    return Vec3{side, 0, -std::sqrt(1 - side * side)} * focus;
  }
  const Vec3 local{dot(offset, ears.right), dot(offset, ears.up), -dot(offset, ears.forward)};
  return local * (focus / std::max(distance, kHeadMetres * space_.units_per_metre));
}

Hearing World::hear(const Source& source, Frame frame) const {
  const Spatial& sound = source.sound;
  const float mach_per_speed = space_.doppler * sound.doppler * sound.blend / pace().sound;
  Hearing hearing{.gain = 0, .blend = sound.blend, .narrowing = 1 - sound.spread, .doppler = 0};
  float range = 0;
  const Ears* nearest = ears_.data();
  float most = 0;
  for_each_listener(source, frame, [&](const Ears& ears, Vec3 offset, float distance, float weight) {
    hearing.gain += weight * gain_from(source, offset, distance);
    hearing.direction = hearing.direction + direction_from(ears, sound, offset, distance) * weight;
    // Speeds along the line between them, as shares of that of sound. The limit keeps pitch within a factor of three.
    const Vec3 line = offset * (1 / std::max(distance, kHeadMetres * space_.units_per_metre));
    const auto mach = [&](Vec3 velocity) { return std::clamp(dot(velocity, line) * mach_per_speed, -0.5F, 0.5F); };
    hearing.doppler += weight * ((1 + mach(ears.point.velocity())) / (1 + mach(source.point.velocity())) - 1);
    range += weight * distance;
    if (!source.relative && weight > most) nearest = &ears;
    most = std::max(most, weight);
  });
  hearing.doppler += 1;
  if (range < sound.radius) hearing.narrowing *= range / sound.radius;
  const float air = space_.air_absorption * sound.air_absorption * sound.blend * range / space_.units_per_metre;
  if (air > 0) hearing.cutoff_hz = kAirCutoffHz / std::sqrt(air);
  if (zone_count_ > 0) {
    const Vec3 listener = nearest->point.position_at(frame, pace());
    add_zones(hearing, source.relative ? listener : source.point.position_at(frame, pace()), listener);
  }
  return hearing;
}

void World::add_zones(Hearing& hearing, Vec3 source, Vec3 listener) const {
  for (const ZoneShape& zone : std::span(zones_.data(), zone_count_)) {
    const float level = zone.send.level * hearing.blend * (inside(zone, source) + inside(zone, listener)) / 2;
    if (level == 0) continue;
    auto place = std::ranges::find(hearing.zones, zone.send.to.index, &Hearing::ZoneSend::bus);
    if (place == hearing.zones.end()) place = std::ranges::min_element(hearing.zones, {}, &Hearing::ZoneSend::level);
    if (level > place->level) *place = {zone.send.to.index, level};
  }
}

}  // namespace sori
