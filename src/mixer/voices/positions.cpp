#include "mixer/voices/positions.hpp"

#include <algorithm>
#include <utility>

#include "spatial/attenuation.hpp"

namespace sori {

Positions::Positions(const Groups& groups, int rate, std::size_t max_voices)
    : groups_(groups), world_(rate), voices_(max_voices), others_(kMaxGroups) {}

void Positions::open(Target target, bool writable) {
  Points& set = target.is_voice ? voices_ : others_;
  set.points.grow_to(target.index + 1);
  set.table.open(target, writable);
}

void Positions::put(Target target, Vec3 position, Frame now) {
  (target.is_voice ? voices_ : others_).points[target.index] = Point(position, now);
}

Point& Positions::poll(Points& set, std::uint32_t index, Frame now) {
  Point& point = set.points[index];
  Vec3 position;
  if (set.table.has_news(index, point.stamp)) {
    if (set.table.read(index, taken_, point.stamp, position)) {
      point.move_to(position, now, world_.pace());
    } else {
      news_ = true;
    }
  }
  point.tick(now, world_.pace());
  news_ = news_ || point.is_gliding();
  return point;
}

void Positions::obey(const Order& order, Frame now) {
  news_ = true;
  // What was written before the order comes before it.
  Point& point = poll(order.target.is_voice ? voices_ : others_, order.target.index, now);
  const auto listener = order.target.is_voice ? listeners_.end() : std::ranges::find(listeners_, order.target.index);
  if (order.verb == Verb::kSetVelocity) {
    point.set_velocity(order.vector);
  } else if (order.verb == Verb::kSetDirection && listener != listeners_.end()) {
    if (order.up == decltype(order.up){}) return;
    const Vec3 up{static_cast<float>(order.up[0]), static_cast<float>(order.up[1]), static_cast<float>(order.up[2])};
    change_world().turn(static_cast<int>(listener - listeners_.begin()), order.vector, up);
    const Frame since = now - std::exchange(last_turn_, now);
    if (since > 0)
      turn_interval_ =
          static_cast<float>(since) < world_.pace().rate / 4 ? (3 * turn_interval_ + static_cast<int>(since)) / 4 : 0;
  } else if (order.verb == Verb::kSetDirection) {
    point.set_facing(order.vector);
  } else if (order.verb == Verb::kTeleport) {
    point.teleport(order.vector, now);
  } else if (order.fade > 0) {
    point.glide_to(order.vector, now, order.fade, world_.pace());
  } else {
    point.move_to(order.vector, now, world_.pace());
  }
  if (listener != listeners_.end()) follow_listeners(now);
}

void Positions::follow_listeners(Frame now) {
  listener_glides_ = false;
  listener_interval_ = now - last_turn_ <= 3 * turn_interval_ ? turn_interval_ : 0;
  for (int i = 0; i < std::min(world_.listeners(), listeners_made_); ++i) {
    const Point& point = poll(others_, listeners_[i], now);
    if (std::exchange(listener_versions_[i], point.version()) != point.version()) change_world();
    listener_glides_ = listener_glides_ || point.is_gliding();
    listener_interval_ = std::max(listener_interval_, point.interval(now));
    world_.place(i, point);
  }
}

bool Positions::take_news(Frame now) {
  // Coming to rest is no write and no order, so it is looked for now and then.
  constexpr Frame kLookEvery = 8 * kBlockFrames;
  const bool voices = voices_.table.take_written();
  const bool others = others_.table.take_written();
  return std::exchange(news_, false) || voices || others || now % kLookEvery == 0;
}

std::uint32_t Positions::follow(const Playback& voice, Frame now) {
  const bool own = voice.anchor == Anchor::kOwn;
  return version_ << 8 | poll(own ? voices_ : others_, own ? voice.lead_index() : voice.family.emitter, now).version();
}

float Positions::occlusion_of(const Playback& voice) const {
  const float own = static_cast<float>(voice.occlusion) / 255;
  return voice.family.emitter != kNoIndex ? std::max(own, groups_[voice.family.emitter].occlusion) : own;
}

Hearing Positions::hear(const Playback& voice, Frame frame) const {
  Hearing hearing;
  if (voice.anchor != Anchor::kNowhere) hearing = world_.hear({point_of(voice), *voice.spatial, voice.relative}, frame);
  if (voice.role != nullptr && voice.role->is_merged()) {
    hearing.gain = voice.role->whole->in_range ? 1 : 0;
    hearing.direction = voice.role->whole->heard_from;
  }
  return hearing;
}

float Positions::gain(const Playback& voice, Frame frame) const {
  if (voice.role != nullptr && voice.role->is_merged())
    return voice.role->whole->in_range ? occluded_gain(occlusion_of(voice)) : 0;
  const float gain =
      voice.anchor != Anchor::kNowhere ? world_.gain({point_of(voice), *voice.spatial, voice.relative}, frame) : 1;
  return gain * occluded_gain(occlusion_of(voice));
}

}  // namespace sori
