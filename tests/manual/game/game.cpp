// The game that the manual's C++ samples belong to. It is compiled and never linked. A sample that needs a new
// variable or function of the game's gets it here.

#include <cstdio>
#include <sori/sori.hpp>

#ifdef SORI_STAGE
#include "stage/bullets/bullet_field.hpp"
#include "stage/units/unit.hpp"
#include "stage/units/unit_type.hpp"
#endif

using namespace std::chrono_literals;

namespace game {

extern sori::Engine audio;
extern sori::SongClock& clock;
extern sori::Sound alarm, cymbal, hit, horn, motor, new_loop, next_song, shot, song;
extern sori::Voice music, old_loop, voice;
extern sori::Bus dialogue;
extern sori::TempoMap next_tempo;
extern sori::HostTime key_press_time;
extern std::string id;
extern std::vector<std::string> paths;
extern std::vector<std::int16_t> packet;
extern std::vector<sori::Seconds> taps;
extern bool was_hit;
extern const sori::Seconds kStep;

struct Body {
  sori::Vec3 position, forward, up;
};
extern Body car, camera;
#ifdef SORI_STAGE
extern sori::stage::Place ship_place, enemy_place;
#endif

struct Game {
  std::string output, calibration;
  void add(const std::string& label, const std::string& value);
  void add_audio(std::span<const float> samples, int channels, sori::HostTime time);
};
extern Game menu, settings, video;

void report(const sori::Error& error);
void forget(sori::Voice ended);
void log(double value);
void judge(double beat);
void draw_bar(float height);
void draw_notes(double beat);
void draw_spectrum(const std::vector<float>& bands);

}  // namespace game

#include "cpp.inc"
