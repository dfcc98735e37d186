#include "stage/shooter/soundtrack.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stage/frame/scene.hpp"

namespace sori::stage::shooter {
namespace {

// A merged voice stops growing at 16 plays, so a volley of more than this is sampled evenly.
constexpr std::size_t kMostPlaysPerUpdate = 256;

}  // namespace

Result<Soundtrack> Soundtrack::make(Engine& audio, const Campaign& campaign) {
  Soundtrack soundtrack(audio);
  const std::vector<Sound> choices = audio.sounds(audio.tag("bullets"));
  for (const Barrage* barrage : campaign.barrages()) {
    for (const BulletKind& kind : barrage->kinds) {
      const Sound sound = audio.find_sound(kind.sound.empty() ? "pellet" : kind.sound);
      if (std::ranges::find(choices, sound) == choices.end()) {
        return fail(fmt::format("{}: the shooter's bank has no sound \"{}\" with the tag \"bullets\"",
                                kind.sound_named_at, kind.sound));
      }
      soundtrack.bullet_sounds_[&kind] = sound;
    }
  }
  audio.set_space(Space::screen(kArena.x));
  return soundtrack;
}

void Soundtrack::follow(const Game& game) {
  const Batch together = audio_->batch();
  audio_->set_parameter("danger", game.danger(), kStep);
  sound_bullets(game.field().newborn());
  for (const Happening& happening : game.happenings()) answer(happening);
}

// Each bullet simply plays its sound where it is. The bank's "merge" makes a few voices of them.
void Soundtrack::sound_bullets(std::span<const Bullet> newborn) {
  const std::size_t count = std::min(newborn.size(), kMostPlaysPerUpdate);
  for (std::size_t i = 0; i < count; ++i) {
    const Bullet& bullet = newborn[i * newborn.size() / count];
    audio_->play(bullet_sounds_.at(bullet.kind), {.position = heard_at(bullet.place)});
  }
  plays_ += count;
}

void Soundtrack::play(std::string_view id, Place place) {
  audio_->play(id, {.position = heard_at(place)});
  ++plays_;
}

// The engine logs a music call that fails, and the game goes on.
void Soundtrack::answer(const Happening& happening) {
  switch (happening.kind) {
    using enum Happening::Kind;
    case kShot:
      return play("shot", happening.place);
    case kGraze:
      return play("graze", happening.place);
    case kBulletBroken:
      return play("pop", happening.place);
    case kBomb:
      return play("bomb", happening.place);
    case kWaveComes:
      return void(audio_->enter_scene("shooter"));
    case kWaveCleared:
    case kBossWeakens:
      return void(audio_->play_stinger("cleared"));
    case kBossComes:
      audio_->play_stinger("warning");
      return void(audio_->enter_scene("boss"));
    case kBossDown:
      return void(audio_->play_stinger("victory"));
    case kGameOver:
      audio_->play_stinger("defeat");
      return void(audio_->enter_scene("game_over"));
    case kBulletSwept:
    case kEnemyHit:
    case kEnemyDown:
    case kShipHit:
      return;
  }
}

void Soundtrack::set_paused(bool paused) {
  constexpr Seconds kFade{0.05};
  audio_->play("pause", {.pitch = paused ? 1 : 1.5F});
  if (paused) {
    audio_->pause(audio_->bus("sfx"), kFade);
    audio_->start_snapshot("paused");
  } else {
    audio_->resume(audio_->bus("sfx"), kFade);
    audio_->stop_snapshot("paused");
  }
}

}  // namespace sori::stage::shooter
