// 3D sound against OpenAL Soft, and with far more voices than are heard. A game moves every source 60 times a second,
// and its calls are counted. An argument runs only the scenes whose name holds it.

#include <fmt/core.h>

#include <cmath>
#include <random>

#include "sori/sori.hpp"
#include "support/openal.hpp"
#include "support/race.hpp"
#include "support/timing.hpp"

using namespace sori;
using namespace sori::bench;

namespace {

constexpr int kGameRate = 60;

// Sources that circle at up to 10 m/s, spread evenly over a disc. A second of it is worked out beforehand, so that the
// game's own arithmetic is not timed.
class Swarm {
 public:
  Swarm(int count, float reach) {
    std::mt19937 random(3);
    const auto unit = [&] { return std::generate_canonical<float, 24>(random); };
    for (int i = 0; i < count; ++i) {
      const float range = reach * std::sqrt(unit());
      const float bearing = kTurn * unit();
      const float radius = 1.6F * unit();
      const float phase = kTurn * unit();
      for (int step = 0; step < kGameRate; ++step) {
        const float angle = phase + kTurn * static_cast<float>(step) / kGameRate;
        positions_[step].push_back({range * std::cos(bearing) + radius * std::cos(angle), 0,
                                    range * std::sin(bearing) + radius * std::sin(angle)});
        if (count <= 4096)
          velocities_[step].push_back({-radius * kTurn * std::sin(angle), 0, radius * kTurn * std::cos(angle)});
      }
    }
  }

  /// Whether a game frame falls before the next `frames` of sound.
  bool is_due(int frames) {
    owed_ += frames;
    if (owed_ < kRate / kGameRate) return false;
    owed_ -= kRate / kGameRate;
    step_ = (step_ + 1) % kGameRate;
    return true;
  }
  const std::vector<Vec3>& positions() const { return positions_[step_]; }
  const std::vector<Vec3>& velocities() const { return velocities_[step_]; }

 private:
  static constexpr float kTurn = 6.2831853F;

  std::array<std::vector<Vec3>, kGameRate> positions_;
  std::array<std::vector<Vec3>, kGameRate> velocities_;
  int owed_ = kRate;
  int step_ = 0;
};

// However many voices there are, the nearest 256 lie within about 20 m.
float reach_of(const Workload& scene) { return 20 * std::sqrt(std::max(static_cast<float>(scene.voices) / 256, 1.0F)); }

Workload moving(int voices, int heard = 0) { return {voices, 44'100, 0.8F, 1.25F, heard, true}; }

class MovingSori : public SoriPlayer {
 public:
  MovingSori(const Workload& scene, bool hrtf) : SoriPlayer(scene), swarm(scene.voices, reach_of(scene)) {
    engine.set_hrtf(hrtf);
    time(100);
  }

  void pull() override {
    if (swarm.is_due(kPullFrames)) move();
    SoriPlayer::pull();
  }
  void move() {
    for (std::size_t i = 0; i < voices.size(); ++i) engine.set_position(voices[i], swarm.positions()[i]);
  }

  Swarm swarm;
};

class MovingOpenAl : public OpenAlPlayer {
 public:
  // The HRTF peer has its default cubic resampler, which is cheaper than its sinc and far less clean.
  MovingOpenAl(const OpenAl& library, const Workload& scene, bool hrtf)
      : OpenAlPlayer(library, scene, {ALC_HRTF_SOFT, hrtf ? ALC_TRUE : ALC_FALSE},
                     hrtf ? cubic_of(library) : "23rd order Sinc"),
        swarm_(scene.voices, reach_of(scene)) {
    ALCint is_on = 0;
    SORI_AL(al, alcGetIntegerv)(device(), ALC_HRTF_SOFT, 1, &is_on);
    if ((is_on != 0) != hrtf) throw std::runtime_error("OpenAL could not turn HRTF on");
    ALuint filter = 0;
    SORI_AL(al, alGenFilters)(1, &filter);
    SORI_AL(al, alFilteri)(filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    SORI_AL(al, alFilterf)(filter, AL_LOWPASS_GAINHF, 0.3F);
    for (const ALuint source : sources) SORI_AL(al, alSourcei)(source, AL_DIRECT_FILTER, static_cast<ALint>(filter));
    SORI_AL(al, alDeleteFilters)(1, &filter);
  }

  void pull() override {
    if (swarm_.is_due(kPullFrames)) {
      select();
      defer_();
      for (std::size_t i = 0; i < sources.size(); ++i) {
        set_(sources[i], AL_POSITION, &swarm_.positions()[i].x);
        set_(sources[i], AL_VELOCITY, &swarm_.velocities()[i].x);
      }
      process_();
    }
    OpenAlPlayer::pull();
  }

 private:
  static std::string cubic_of(const OpenAl& library) { return library.version() < "1.24" ? "Cubic" : "Cubic Spline"; }

  Swarm swarm_;
  decltype(&alSourcefv) set_ = SORI_AL(al, alSourcefv);
  decltype(&alDeferUpdatesSOFT) defer_ = SORI_AL(al, alDeferUpdatesSOFT);
  decltype(&alProcessUpdatesSOFT) process_ = SORI_AL(al, alProcessUpdatesSOFT);
};

// Eight buses, each with its own HRTF decoder, a filter and a compressor.
void spread_over_buses(MovingSori& player, const Workload& scene) {
  Engine& audio = player.engine;
  std::vector<Bus> buses;
  for (int i = 0; i < 8; ++i) {
    buses.push_back(audio.add_bus(fmt::format("bus {}", i)).value());
    audio.add_effect(buses.back(), HighPass{}).value();
    audio.add_effect(buses.back(), Compressor{}).value();
  }
  audio.stop(audio.bus("sfx"));
  for (int i = 0; i < scene.voices; ++i) player.voices[i] = player.play(i, buses[i % buses.size()]);
  player.time(100);
}

void race_moving(const std::string& name, int voices, bool hrtf, double target, bool buses = false) {
  const Workload scene = moving(voices);
  MovingSori sori(scene, hrtf);
  if (buses) spread_over_buses(sori, scene);
  std::vector<std::unique_ptr<Player>> peers;
  for (const OpenAl& library : OpenAl::all()) peers.push_back(std::make_unique<MovingOpenAl>(library, scene, hrtf));
  race(name, voices, sori, peers, target);
}

// The time of each 128-frame block over four seconds. The machine interrupts for longer than a block takes, so the
// same four seconds are played by three engines, and each block counts at its best.
std::vector<double> block_times(const Workload& scene, std::vector<double>& as_timed) {
  std::vector<double> best(1500, HUGE_VAL);
  std::vector<float> out(2 * 128);
  for (int run = 0; run < 3; ++run) {
    MovingSori player(scene, false);
    for (double& time : best) {
      if (player.swarm.is_due(128)) player.move();
      as_timed.push_back(cpu_seconds_of([&] { player.engine.render(out); }));
      time = std::min(time, as_timed.back());
    }
  }
  return best;
}

void time_crowds() {
  fmt::print(
      "\n| Moving voices, 256 heard | Share of a core | Against 256 alone | Slowest block in 1,000 against the median "
      "| The same as timed |\n|--:|--:|--:|--:|--:|\n");
  MovingSori alone(moving(256), false);
  for (const int voices : {256, 10'000, 100'000}) {
    MovingSori crowd(moving(voices, 256), false);
    const std::vector<double> best = best_of(10, {[&] { return alone.time(100); }, [&] { return crowd.time(100); }});
    std::vector<double> as_timed;
    const std::vector<double> blocks = block_times(moving(voices, 256), as_timed);
    const auto spike = [](const std::vector<double>& times) { return quantile(times, 0.999) / quantile(times, 0.5); };
    fmt::print("| {} | {:.1f}% | {:.2f}x | {:.1f}x | {:.1f}x |\n", voices, best[1] * kRate * 1e-7, best[1] / best[0],
               spike(blocks), spike(as_timed));
  }
  fmt::print("\nTargets at 10,000: at most 2x the cost of 256 alone, and a slowest block of at most 3x the median.\n");
}

void time_position_calls() {
  MovingSori player(moving(10'000, 256), false);
  const auto each = [&](const std::function<void()>& calls) {
    player.time(3);
    return cpu_seconds_of(calls) * 1e9 / 10'000;
  };
  const std::vector<double> best = best_of(
      50, {[&] { return each([&] { player.move(); }); },
           [&] { return each([&] { player.engine.set_positions(player.voices, player.swarm.positions()); }); }});
  fmt::print("\nSetting a position takes {:.1f} ns (target 10), or {:.1f} ns in bulk.\n", best[0], best[1]);
}

}  // namespace

int main(int argc, char** argv) {
  const auto wanted = [&](const std::string& name) { return argc < 2 || name.find(argv[1]) != std::string::npos; };
  print_race_heading();
  if (wanted("Moving")) race_moving("Moving, with a low-pass", 256, false, 5);
  if (wanted("HRTF")) race_moving("The same with HRTF", 256, true, 4);
  if (wanted("Buses")) race_moving("HRTF over eight buses with effects", 256, true, 0, true);
  if (wanted("Crowds")) time_crowds();
  if (wanted("Calls")) time_position_calls();
}
