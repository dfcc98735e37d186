#include "engine/timeline/space.hpp"

namespace sori {

TimelineSpace::TimelineSpace(Engine& engine, const TimelineTable& table, Problems& problems)
    : engine_(engine), table_(table) {
  const WorldKeys& world = table.world;
  if (world.space) engine.set_space(*world.space);
  if (world.listeners) engine.set_listener_count(*world.listeners);
  if (world.speakers) engine.set_speakers(*world.speakers);
  if (!world.sofa_path.empty()) {
    if (const Result<> loaded = engine.load_hrtf(world.sofa_path); !loaded)
      problems.add(world.sofa_place.describe(), loaded.error().message);
  }
  if (world.hrtf) engine.set_hrtf(true);
  for (int i = 0; i < table.emitter_names.size(); ++i) emitters_.push_back(engine.add_emitter());
}

bool TimelineSpace::post(const Cue& cue, Frame at) {
  if (cue.subject.kind == Cue::Subject::Kind::kEmitter) return post(cue, emitter(cue.subject.number), at);
  if (cue.subject.kind == Cue::Subject::Kind::kListener) return post(cue, engine_.listener(cue.subject.number), at);
  if (cue.subject.kind != Cue::Subject::Kind::kOutput) return false;
  const Batch batch = engine_.batch(at);
  if (cue.verb == Cue::Verb::kSetHrtf) engine_.set_hrtf(cue.value != 0);
  if (cue.verb == Cue::Verb::kSetSpeakers) engine_.set_speakers(static_cast<Speakers>(cue.value));
  return true;
}

bool TimelineSpace::post(const Cue& cue, Movable thing, Frame at) {
  if (!cue.moves()) return false;
  const Vec3 vector = table_.vectors[cue.detail];
  if (cue.verb == Cue::Verb::kSetPosition) engine_.set_position(thing, vector, Seconds(cue.fade), at);
  if (cue.verb == Cue::Verb::kTeleport) engine_.teleport(thing, vector, at);
  if (cue.verb == Cue::Verb::kSetVelocity) engine_.set_velocity(thing, vector, at);
  if (cue.verb == Cue::Verb::kSetDirection) engine_.set_direction(thing, vector, table_.vectors[cue.detail + 1], at);
  return true;
}

}  // namespace sori
