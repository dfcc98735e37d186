#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sori/handles.hpp"
#include "sori/spatial.hpp"
#include "sori/units.hpp"
#include "stage/units/unit_type.hpp"

namespace sori::stage {

/// Where the engine hears a place: in pixels, with the centre of the screen at the origin and +y up.
inline Vec3 heard_at(Place place) { return {place.x, -place.y, 0}; }

/// One unit in play: it follows its pattern, runs its animation, and carries its sounds on an emitter.
///
/// Only update() changes the state or the frame, and each update makes at most one such change. So however long the
/// step and however many events came, no frame is skipped, and each sound plays once.
class Unit {
 public:
  /// The pattern is measured from `origin`. `route` replaces the type's own, so that one type can fly many patterns.
  explicit Unit(std::shared_ptr<const UnitType> type, Place origin = {}, std::shared_ptr<const Route> route = {});
  /// Stops its loops. Its other sounds play to their end.
  ~Unit();
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;

  void update(Seconds step);

  /// Asks for a state from the next update on. Idle or walk replaces what the pattern says. Attack and hurt play once
  /// and go back to that, and nothing follows die. Between two updates, die beats hurt, and hurt beats attack.
  void request(UnitState state);
  /// Moves the origin, and so steers a unit that has no pattern.
  void set_origin(Place origin) { origin_ = origin; }

  Place place() const { return origin_ + moment_.place; }
  UnitState state() const { return state_; }
  /// The state's animation, or else idle's.
  const Animation& animation() const;
  int frame_index() const { return frame_; }
  /// What to draw from animation().sheet, centred on place(). Null if there is no animation.
  const AnimationFrame* frame() const;
  bool pattern_ended() const { return moment_.ended; }
  /// It has died, and that animation is over.
  bool gone() const { return state_ == UnitState::kDie && played_out_; }

  const UnitDesign& design() const { return type_->design(); }
  /// For a game's other sounds from this unit.
  Emitter emitter() const { return emitter_; }

 private:
  std::optional<UnitState> next_state();
  void enter(UnitState state);
  void animate(Seconds step);
  void play(SoundTrigger trigger);
  void stop_loops();

  std::shared_ptr<const UnitType> type_;
  std::shared_ptr<const Route> route_;
  Place origin_;
  Seconds age_{0};
  Route::Moment moment_;

  bool started_ = false;
  UnitState state_;
  std::optional<UnitState> requested_;
  std::optional<UnitState> steered_;
  int frame_ = 0;
  Seconds shown_{0};
  bool played_out_ = false;

  Emitter emitter_;
  std::vector<Voice> loops_;
};

}  // namespace sori::stage
