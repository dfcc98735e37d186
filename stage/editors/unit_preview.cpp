#include "stage/editors/unit_preview.hpp"

#include "sori/engine.hpp"

namespace sori::stage {

void UnitPreview::show(const UnitDesign& design, std::optional<UnitState> held) {
  if (shown_ == design && held_ == held) return;
  silence();
  shown_ = design;
  held_ = held;

  UnitDesign playable = design;
  if (held) playable.pattern = {};
  // The editor marks these itself, and the engine would report each at every play.
  std::erase_if(playable.sounds,
                [&](const UnitSound& sound) { return sound.in_bank && !audio_.find_sound(sound.source); });
  // The old type still holds its sounds here, so they are not read again.
  const auto type = UnitType::make(audio_, std::move(playable));
  problem_ = type ? "" : type.error().message;
  type_ = type.value_or(nullptr);
  spawn();
}

void UnitPreview::silence() {
  if (unit_) audio_.stop(unit_->emitter(), Seconds(0.03));
}

void UnitPreview::stop() {
  silence();
  unit_.reset();
  type_.reset();
  shown_.reset();
}

void UnitPreview::spawn() {
  rested_ = Seconds(0);
  unit_.reset();
  if (!type_) return;
  unit_.emplace(type_);
  if (held_) unit_->request(*held_);
}

void UnitPreview::update(Seconds step) {
  constexpr Seconds kRest{0.8};
  if (!unit_) return;
  unit_->update(step);
  if (unit_->gone() || (held_ && unit_->state() != *held_)) rested_ += step;
  if (rested_ >= kRest) spawn();
}

}  // namespace sori::stage
