#include "stage/units/unit.hpp"

#include <algorithm>
#include <utility>

#include "sori/engine.hpp"

namespace sori::stage {
namespace {

constexpr Seconds kLoopRelease{0.03};
// Frame times are floats, so without this 0.1 s would outlast six steps of 1/60 s.
constexpr Seconds kFrameSlack{1e-6};

bool plays_once(UnitState state) { return state > UnitState::kWalk; }

}  // namespace

Unit::Unit(std::shared_ptr<const UnitType> type, Place origin, std::shared_ptr<const Route> route)
    : type_(std::move(type)),
      route_(route ? std::move(route) : std::shared_ptr<const Route>(type_, &type_->route())),
      origin_(origin),
      moment_(route_->at(age_)),
      state_(moment_.state),
      emitter_(type_->audio().add_emitter(heard_at(place()))) {}

Unit::~Unit() {
  stop_loops();
  type_->audio().remove(emitter_);
}

void Unit::request(UnitState state) {
  if (plays_once(state)) {
    requested_ = std::max(state, requested_.value_or(state));
  } else {
    steered_ = state;
  }
}

void Unit::update(Seconds step) {
  if (state_ != UnitState::kDie) moment_ = route_->at(age_ += step);
  type_->audio().set_position(emitter_, heard_at(place()));
  if (const std::optional<UnitState> next = next_state()) {
    enter(*next);
  } else {
    animate(step);
  }
}

const Animation& Unit::animation() const {
  const Animation& own = design().animation(state_).content;
  return own.frames.empty() ? design().animation(UnitState::kIdle).content : own;
}

const AnimationFrame* Unit::frame() const { return animation().frames.empty() ? nullptr : &animation().frames[frame_]; }

std::optional<UnitState> Unit::next_state() {
  if (state_ == UnitState::kDie) return {};
  if (requested_) return std::exchange(requested_, {});
  if (plays_once(state_) && !played_out_) return {};
  const UnitState usual = steered_.value_or(moment_.state);
  if (started_ && usual == state_) return {};
  return usual;
}

void Unit::enter(UnitState state) {
  stop_loops();
  started_ = true;
  state_ = state;
  frame_ = 0;
  shown_ = Seconds(0);
  played_out_ = plays_once(state) && design().animation(state).content.frames.empty();
  play(SoundTrigger::kStart);
  play(SoundTrigger::kLoop);
  play(SoundTrigger::kFrame);
}

void Unit::animate(Seconds step) {
  if (played_out_ || frame() == nullptr) return;
  shown_ += step;
  if (shown_ + kFrameSlack < Seconds(frame()->seconds)) return;

  shown_ -= Seconds(frame()->seconds);
  const bool is_last = frame_ + 1 == std::ssize(animation().frames);
  if (is_last && (plays_once(state_) || !animation().loop)) {
    played_out_ = true;
    if (state_ == UnitState::kDie) stop_loops();
    return;
  }
  frame_ = is_last ? 0 : frame_ + 1;
  // What is left over keeps the rhythm, but a long step must not leave a debt that hurries many frames after it.
  shown_ = std::min(shown_, Seconds(frame()->seconds));
  play(SoundTrigger::kFrame);
}

void Unit::play(SoundTrigger trigger) {
  for (std::size_t i = 0; i < design().sounds.size(); ++i) {
    const UnitSound& sound = design().sounds[i];
    if (sound.state != state_ || sound.trigger != trigger) continue;
    if (trigger == SoundTrigger::kFrame && sound.frame != frame_) continue;

    const bool loops = trigger == SoundTrigger::kLoop;
    const PlayOptions options{.volume = sound.volume, .loop = loops, .emitter = emitter_};
    Engine& audio = type_->audio();
    // Playing by id has the engine report an id that it lacks.
    const Voice voice = sound.in_bank ? audio.play(sound.source, options) : audio.play(type_->file(i), options);
    if (loops) loops_.push_back(voice);
  }
}

void Unit::stop_loops() {
  for (const Voice loop : loops_) type_->audio().stop(loop, kLoopRelease);
  loops_.clear();
}

}  // namespace sori::stage
