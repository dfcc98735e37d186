#pragma once

#include "sori/export.h"
#include "sori/handles.hpp"
#include "sori/tempo_map.hpp"
#include "sori/units.hpp"

namespace sori {

/// The song time and the beat that the player hears, as Engine::song_clock returns them. Any thread may call it, and
/// only follow() locks.
///
/// Song time is in seconds of the clip, whatever the pitch. It is smooth between callbacks, stands still while nothing
/// of the song is heard, and never goes back except at a loop or a seek. It includes the output's calibration. It is
/// negative during a lead-in: a negative PlayOptions::from, or the wait for PlayOptions::at. With no song it is 0.
class SORI_API SongClock {
 public:
  /// Makes this voice the song: at once, or when the player hears engine frame `at`. That replaces any switch that
  /// was planned for `at` or later. Engine::poll then gives kBeat and kBar for it. An empty handle means no song.
  virtual void follow(Voice voice, TempoMap tempo = {}, Frame at = kNow) = 0;
  /// The song that the player hears now.
  virtual Voice voice() const = 0;
  virtual TempoMap tempo() const = 0;

  virtual Seconds time() const = 0;
  virtual double beat() const = 0;
  virtual double bar() const = 0;

  /// What the player heard at a moment of the last few seconds, such as a key press, or will hear at one soon to
  /// come, such as when a picture is shown.
  virtual Seconds time_at(HostTime moment) const = 0;
  virtual double beat_at(HostTime moment) const = 0;

  /// The engine frame, for the `at` of any call, on which the song next reaches this place; or on which it passed
  /// it, if it will not come again. It assumes that the song goes on at its present pitch, and that a paused one
  /// resumes now. With no song it is kNow.
  virtual Frame frame_of(Seconds song_time) const = 0;
  virtual Frame frame_of_beat(double beat) const = 0;

  /// The frame of the first beat that a call made now can still meet: `audio.play(hit, {.at = clock.next_beat()})`.
  /// `every` picks the grid: 0.5 for half beats, 2 for every other one. kNow if the song is not running.
  virtual Frame next_beat(double every = 1) const = 0;
  virtual Frame next_bar() const = 0;

 protected:
  ~SongClock() = default;
};

}  // namespace sori
