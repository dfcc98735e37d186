#include "engine/output/song_clock.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/output/engine_output.hpp"

namespace sori {
namespace {

/// Beats that nobody has polled for this long are dropped. Offline, one render call may well span an hour.
constexpr Frame kKeptSeconds = 10;
constexpr Frame kKeptOfflineSeconds = 3600;
constexpr double kFinestGrid = 1.0 / 1024;

double place_on(const Segment& course, double frame) {
  return course.place + course.speed * (frame - static_cast<double>(course.frame));
}

}  // namespace

EngineSongClock::EngineSongClock(const EngineCore& core, const EngineOutput& output)
    : core_(core), output_(output), history_(core.mixer.history()), watch_(history_) {}

Frame EngineSongClock::oldest_kept(Frame heard) const {
  return heard - core_.config.rate * (core_.config.output == Output::kOffline ? kKeptOfflineSeconds : kKeptSeconds);
}

void EngineSongClock::follow(Voice voice, TempoMap tempo, Frame at) {
  const Frame heard = output_.heard_frame();
  songs_.add(std::clamp(at, heard, kNever), voice, std::move(tempo), oldest_kept(heard));
}

std::shared_ptr<Song> EngineSongClock::offer(Voice voice, TempoMap tempo) {
  return songs_.offer(voice, std::move(tempo), oldest_kept(output_.heard_frame()));
}

Seconds EngineSongClock::time_on(const Song& song, double frame) const {
  return song_time(history_, song.voice, frame, output_.anticipation_at(frame),
                   song.last_time.load(std::memory_order_relaxed));
}

template <class Convert>
auto EngineSongClock::read_now(Convert convert) const {
  const double frame = output_.heard();
  const SongList::View songs(songs_);
  const Song& song = songs.at(frame);
  const Seconds time = time_on(song, frame);
  song.last_time.store(time, std::memory_order_relaxed);
  return convert(song, time);
}

Voice EngineSongClock::voice() const { return SongList::View(songs_).at(output_.heard()).voice; }

TempoMap EngineSongClock::tempo() const { return SongList::View(songs_).at(output_.heard()).tempo; }

Seconds EngineSongClock::time() const {
  return read_now([](const Song&, Seconds time) { return time; });
}

double EngineSongClock::beat() const {
  return read_now([](const Song& song, Seconds time) { return song.tempo.beat_at(time); });
}

double EngineSongClock::bar() const {
  return read_now([](const Song& song, Seconds time) { return song.tempo.bar_of_beat(song.tempo.beat_at(time)); });
}

Seconds EngineSongClock::time_at(HostTime moment) const {
  const double frame = output_.heard_at(moment);
  return time_on(SongList::View(songs_).at(frame), frame);
}

double EngineSongClock::beat_at(HostTime moment) const {
  const SongList::View songs(songs_);
  const double frame = output_.heard_at(moment);
  const Song& song = songs.at(frame);
  return song.tempo.beat_at(time_on(song, frame));
}

// The voice's newest segment, moved on to where it would start or resume if it is waiting.
std::optional<Segment> EngineSongClock::course_of(Voice voice) const {
  // Read first: if the voice starts meanwhile, its segment says so.
  const Frame frontier = core_.mixer.frontier();
  const std::optional<Whereabouts> found = history_.find(voice, static_cast<double>(kNever));
  if (!found || !(found->segment.speed > 0)) return std::nullopt;
  Segment course = found->segment;
  if (!course.moving && course.state != VoiceState::kStopped) course.frame = std::max(course.frame, frontier);
  return course;
}

Frame EngineSongClock::frame_in(const Song& song, Seconds time, double heard) const {
  if (!std::isfinite(time.count())) {
    core_.logger.error(fmt::format("song clock: {} is not a place in a song", time.count()));
    return kNow;
  }
  const std::optional<Segment> course = course_of(song.voice);
  if (!course) return kNow;
  const double from = course->place_at(heard);
  const std::optional<Crossing> ahead =
      next_crossing(*course, from, [&](Seconds after) { return time >= after ? time : Seconds(HUGE_VAL); });
  const double rate = course->rate;
  return frame_of_place(*course, ahead ? ahead->place : from + (time.count() - course->position_of(from)) * rate);
}

Frame EngineSongClock::frame_of(Seconds song_time) const {
  const double heard = output_.heard();
  return frame_in(SongList::View(songs_).at(heard), song_time, heard);
}

Frame EngineSongClock::frame_of_beat(double beat) const {
  const SongList::View songs(songs_);
  const double heard = output_.heard();
  const Song& song = songs.at(heard);
  return frame_in(song, song.tempo.time_of_beat(beat), heard);
}

Frame EngineSongClock::next_line(const std::function<Grid(const TempoMap&)>& grid_of) const {
  const SongList::View songs(songs_);
  for (Frame from = core_.mixer.frontier() + output_.lead(), until = 0; from < kNever; from = until) {
    until = songs.switch_after(from);
    const Song& song = songs.at(static_cast<double>(from));
    const std::optional<Segment> course = course_of(song.voice);
    if (!course || (!course->moving && course->state != VoiceState::kPending)) continue;
    // Half a frame back, to take in a line that rounds to the first frame.
    const std::optional<Crossing> line =
        next_crossing(*course, place_on(*course, static_cast<double>(from) - 0.5), grid_of(song.tempo));
    if (!line) continue;
    if (const Frame frame = frame_of_place(*course, line->place); frame < until) return std::max(frame, from);
  }
  return kNow;
}

Frame EngineSongClock::next_beat(double every) const {
  if (every >= kFinestGrid && every <= kMaxBeat) {
    return next_line([every](const TempoMap& tempo) { return beat_grid(tempo, every); });
  }
  core_.logger.error(fmt::format("next_beat: {} is not between {} and {} beats", every, kFinestGrid, kMaxBeat));
  return kNow;
}

Frame EngineSongClock::next_bar() const { return next_line(bar_grid); }

std::optional<double> EngineSongClock::bpm_on(Frame frame, Voice& ended) const {
  const SongList::View songs(songs_);
  const Song& song = songs.at(static_cast<double>(frame));
  if (!song.voice) return song.tempo.bpm_at(0);
  if (song.voice == ended) return std::nullopt;
  const std::optional<Whereabouts> found = history_.find(song.voice, static_cast<double>(frame));
  if (!found || found->segment.state == VoiceState::kStopped) ended = song.voice;
  if (!found || !(found->segment.speed > 0)) return std::nullopt;
  const double pitch = found->segment.speed * core_.config.rate / found->segment.rate;
  return song.tempo.bpm_at(song.tempo.beat_at(Seconds(found->position()))) * pitch;
}

std::optional<Notification> EngineSongClock::poll() {
  // Keeps the last time fresh for a game that polls, but seldom reads the clock.
  time();
  const std::scoped_lock lock(watch_mutex_);
  const Frame heard = output_.heard_frame();
  const auto anticipation = static_cast<Frame>(output_.anticipation_at(static_cast<double>(heard)));
  watch_.skip_to(oldest_kept(heard));
  std::optional<Notification> beat = watch_.next(SongList::View(songs_), heard, anticipation);
  if (beat) beat->time = output_.time_of(beat->frame - anticipation);
  return beat;
}

}  // namespace sori
