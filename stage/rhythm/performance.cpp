#include "stage/rhythm/performance.hpp"

#include <algorithm>

#include "sori/song_clock.hpp"
#include "stage/rhythm/song.hpp"

namespace sori::stage {
namespace {

using namespace std::chrono_literals;

constexpr Seconds kRunUp{song::kBeatsPerBar * song::kBeatSeconds};
constexpr Seconds kSongLength = kRunUp * song::kBars.size() + 500ms;

}  // namespace

Performance::Performance(Engine& audio, Difficulty difficulty, bool plays_itself)
    : audio_(audio), judge_(make_chart(difficulty)), plays_itself_(plays_itself) {
  audio_.set_parameter("tune", 1);
  // Asking for the track that is playing would let it play on.
  audio_.stop_music({}, 100ms);
  if (audio_.play_music("rhythm.song", {.fade = 0s})) song_ = audio_.music().back().voice;
}

// Until the song is heard, the clock is still on the music before it.
Seconds Performance::time() const { return audio_.song_clock().voice() == song_ ? audio_.song_clock().time() : 0s; }

float Performance::progress() const { return std::clamp(static_cast<float>(time() / kSongLength), 0.0F, 1.0F); }

bool Performance::is_judging() {
  if (paused_at_ && !is_paused_ && (*paused_at_ < kRunUp || time() < *paused_at_)) paused_at_.reset();
  return !paused_at_ && audio_.song_clock().voice() == song_;
}

void Performance::key(int lane, bool is_down, HostTime moment) {
  if (plays_itself_) return;
  down_[lane] = is_down;
  if (is_judging()) move_key(lane, is_down, audio_.song_clock().time_at(moment));
}

void Performance::move_key(int lane, bool is_down, Seconds time) {
  down_[lane] = is_down;
  is_down ? judge_.press(lane, time) : judge_.release(lane, time);
  sound_news();
}

void Performance::play_itself(Seconds now) {
  for (int lane = 0; lane < kLanes; ++lane) {
    if (down_[lane] && own_releases_[lane] <= now) move_key(lane, false, own_releases_[lane]);
  }
  for (; next_own_note_ < judge_.chart().size() && judge_.chart()[next_own_note_].time <= now; ++next_own_note_) {
    const ChartNote& note = judge_.chart()[next_own_note_];
    move_key(note.lane, true, note.time);
    own_releases_[note.lane] = note.time + std::max<Seconds>(note.hold, 110ms);
  }
}

std::vector<Judgement> Performance::update() {
  if (is_judging()) {
    const Seconds now = time();
    if (plays_itself_) play_itself(now);
    judge_.advance(now);
    is_over_ = now >= kSongLength;
  }
  is_over_ = is_over_ || audio_.state(song_) == VoiceState::kStopped;
  sound_news();
  return std::exchange(news_, {});
}

// The tune is a stem of its own. It drops out at a missed note, and comes back at the next hit.
void Performance::sound_news() {
  for (const Judgement& judgement : judge_.take_news()) {
    const float pan = (static_cast<float>(judgement.lane) - 1.5F) / 3;
    if (judgement.is_hit()) {
      audio_.play("rhythm.hit", {.pan = pan});
      audio_.set_parameter("tune", 1);
      if (judge_.combo() % 25 == 0) audio_.play_stinger("rhythm.streak");
    } else if (judgement.is_fault()) {
      audio_.play("rhythm.miss", {.pan = pan});
      if (judgement.verdict != Verdict::kStray) audio_.set_parameter("tune", 0, 60ms);
    }
    news_.push_back(judgement);
  }
}

void Performance::pause() {
  // A second pause may come before the run-up from the first is heard.
  paused_at_ = paused_at_.value_or(time());
  is_paused_ = true;
  judge_.excuse(*paused_at_);
  audio_.pause(song_, 30ms);
}

void Performance::resume() {
  is_paused_ = false;
  if (paused_at_ >= kRunUp) audio_.seek(song_, *paused_at_ - kRunUp);
  audio_.resume(song_, 150ms);
}

}  // namespace sori::stage
