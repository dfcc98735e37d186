// Engine: voices, emitters and listeners in the 3D world.

#include <fmt/core.h>

#include <algorithm>

#include "engine/calls/admission.hpp"
#include "engine/checks.hpp"
#include "engine/core.hpp"
#include "spatial/vectors.hpp"

namespace sori {
namespace {

// A handle that was opened writes its later positions straight to the table.
Ticket move(EngineCore& core, const char* call, Order order, Seconds fade, Check values = {}) {
  if (!admit(core, call, order, fade, values(kCoordinateRange, order.vector))) return {};
  const EngineCore::Lock lock(core);
  const bool places = order.verb == Verb::kMove || order.verb == Verb::kTeleport;
  // Until a timed one has happened the voice has no position, so later ones must still be commands.
  if (order.target.is_voice && places && core.voices.find(order.target) != nullptr) {
    core.mixer.open_position(order.target, core.dispatcher.frame_for(order.at) == kNow);
  }
  return core.dispatcher.send(order);
}

}  // namespace

void Engine::set_position(const Movable& thing, Vec3 position) {
  EngineCore& core = *core_;
  if (is_coordinate(position) && core.dispatcher.is_direct() && core.mixer.write_position(thing.target, position))
      [[likely]]
    return;
  set_position(thing, position, Seconds(0));
}

Ticket Engine::set_position(Movable thing, Vec3 position, Seconds glide, Frame at) {
  return move(*core_, "set_position", {.verb = Verb::kMove, .target = thing.target, .at = at, .vector = position},
              glide);
}

template <class Thing>
static void set_each_position(Engine& engine, const Logger& logger, std::span<const Thing> things,
                              std::span<const Vec3> positions) {
  if (things.size() != positions.size()) {
    return logger.error(fmt::format("set_positions: {} handles but {} positions", things.size(), positions.size()));
  }
  for (std::size_t i = 0; i < things.size(); ++i) engine.set_position(things[i], positions[i]);
}

void Engine::set_positions(std::span<const Voice> voices, std::span<const Vec3> positions) {
  set_each_position(*this, core_->logger, voices, positions);
}

void Engine::set_positions(std::span<const Emitter> emitters, std::span<const Vec3> positions) {
  set_each_position(*this, core_->logger, emitters, positions);
}

Ticket Engine::teleport(Movable thing, Vec3 position, Frame at) {
  return move(*core_, "teleport", {.verb = Verb::kTeleport, .target = thing.target, .at = at, .vector = position}, {});
}

Ticket Engine::set_velocity(Movable thing, Vec3 velocity, Frame at) {
  return move(*core_, "set_velocity",
              {.verb = Verb::kSetVelocity, .target = thing.target, .at = at, .vector = velocity}, {});
}

Ticket Engine::set_direction(Movable thing, Vec3 forward, Vec3 up, Frame at) {
  Order order{.verb = Verb::kSetDirection, .target = thing.target, .at = at, .vector = forward};
  if (is_coordinate(forward) && is_coordinate(up)) {
    // Looking straight along `up`, the head is taken to have tipped back from the default.
    const Vec3 ahead = normalised(forward);
    Vec3 side = cross(ahead, normalised(up));
    if (length(side) < 1e-4F) side = std::abs(ahead.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
    const Vec3 square = normalised(cross(side, ahead)) * 127;
    order.up = {static_cast<std::int8_t>(std::lround(square.x)), static_cast<std::int8_t>(std::lround(square.y)),
                static_cast<std::int8_t>(std::lround(square.z))};
  }
  return move(*core_, "set_direction", order, {}, Check()(kCoordinateRange, up));
}

Emitter Engine::add_emitter(Vec3 position) {
  if (!passes(*core_, "add_emitter", Check()(kCoordinateRange, position))) return {};
  const EngineCore::Lock lock(*core_);
  const Emitter emitter = core_->groups.add_emitter(position);
  if (!emitter) core_->complain(GroupBook::no_room_for("add_emitter"));
  return emitter;
}

void Engine::remove(Emitter emitter) {
  const EngineCore::Lock lock(*core_);
  GroupRecord* const record = core_->groups.find(emitter);
  if (record == nullptr) return;
  core_->dispatcher.send_untimed({{.verb = Verb::kRemoveEmitter, .target = emitter}});
  record->generation = 0;
  core_->mixer.close_position(emitter);
  core_->leave_emitter(emitter.index);
}

Listener Engine::listener(int index) const {
  if (!passes(*core_, "listener", Check()(kListenerRange, index))) return {};
  return core_->groups.listener(index);
}

}  // namespace sori
