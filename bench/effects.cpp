// The cost of every built-in effect, and the reverb, the convolution and the limiter against OpenAL Soft's. Each cost
// is the time that a one-voice scene takes with the effect, less the time that it takes without.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <random>
#include <stdexcept>

#include "effects/limiter.hpp"
#include "sori/builtin_effects.hpp"
#include "sori/encoder.hpp"
#include "support/openal.hpp"
#include "support/timing.hpp"

using namespace sori;
using namespace sori::bench;

namespace {

const Workload kOneVoice{1};
// From OpenAL Soft's AL_SOFTX_convolution_effect, which is in no public header.
constexpr ALint kAlConvolution = 0xA000;

// Stereo noise that falls by 60 dB.
std::vector<float> room_response(double seconds) {
  std::mt19937 random(1);
  std::vector<float> samples(2 * static_cast<std::size_t>(seconds * kRate));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float fallen = std::pow(1e-3F, static_cast<float>(i) / static_cast<float>(samples.size()));
    samples[i] = std::uniform_real_distribution(-0.02F, 0.02F)(random) * fallen;
  }
  return samples;
}

Convolution room_convolution(double seconds) {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const std::string path = folder / fmt::format("response_{}s.wav", seconds);
  const auto encoder = open_encoder(path, {.rate = kRate, .channels = 2}).value();
  if (!encoder->write(room_response(seconds)) || !encoder->finish()) throw std::runtime_error("cannot write " + path);
  return {path};
}

class EffectPlayer : public SoriPlayer {
 public:
  // With `sweeping`, every parameter is in a slow fade.
  explicit EffectPlayer(const BuiltinEffect& description, bool sweeping = false) : SoriPlayer(kOneVoice) {
    const EffectId effect = engine.add_effect(engine.bus("sfx"), description).value();
    engine.set_volume(voices[0], 0.2F);
    // Long enough to fill every delay line.
    for (int i = 0; i < 11 * kRate / kPullFrames; ++i) SoriPlayer::pull();
    if (!sweeping) return;
    for (const Parameter& p : find_effect_type(description.type)->parameters) {
      engine.set_effect(effect, p.name, std::lerp(p.initial, p.initial == p.max ? p.min : p.max, 0.2F), Seconds(60));
    }
  }
};

// The voice also goes through a reverb, or through a convolution with `response`. Null if this version has none.
std::unique_ptr<Player> openal_effect(const OpenAl& al, ALint type, const std::vector<float>& response = {}) {
  auto player = std::make_unique<OpenAlPlayer>(al, kOneVoice);
  ALuint effect = 0;
  ALuint slot = 0;
  SORI_AL(al, alGenEffects)(1, &effect);
  SORI_AL(al, alEffecti)(effect, AL_EFFECT_TYPE, type);
  if (SORI_AL(al, alGetError)() != AL_NO_ERROR) return nullptr;
  SORI_AL(al, alGenAuxiliaryEffectSlots)(1, &slot);
  if (!response.empty()) {
    ALuint buffer = 0;
    SORI_AL(al, alGenBuffers)(1, &buffer);
    SORI_AL(al, alBufferData)
    (buffer, AL_FORMAT_STEREO_FLOAT32, response.data(), static_cast<ALsizei>(4 * response.size()), kRate);
    SORI_AL(al, alAuxiliaryEffectSloti)(slot, AL_BUFFER, static_cast<ALint>(buffer));
  }
  SORI_AL(al, alAuxiliaryEffectSloti)(slot, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect));
  SORI_AL(al, alSource3i)(player->sources[0], AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(slot), 0, AL_FILTER_NULL);
  if (SORI_AL(al, alGetError)() != AL_NO_ERROR) throw std::runtime_error("OpenAL refused the effect");
  return player;
}

std::unique_ptr<Player> openal_plain(const OpenAl& al, bool limiter = false, float gain = 1) {
  auto player = std::make_unique<OpenAlPlayer>(al, kOneVoice, std::vector<ALCint>{ALC_OUTPUT_LIMITER_SOFT, limiter});
  SORI_AL(al, alListenerf)(AL_GAIN, gain);
  SORI_AL(al, alSourcef)(player->sources[0], AL_GAIN, 0.5F);
  return player;
}

// The master's limiter cannot be switched off, so it is timed alone, with the copying of its input counted against it.
class LimiterPlayer : public Player {
 public:
  explicit LimiterPlayer(float level) : blocks_(16) {
    std::mt19937 random(1);
    for (std::size_t b = 0; b < blocks_.size(); ++b) {
      // Bursts, so that it attacks, holds and releases.
      const float most = b == 0 ? level : level / 3;
      for (Row& row : blocks_[b])
        std::ranges::generate(row, [&] { return std::uniform_real_distribution(-most, most)(random); });
    }
  }

  void pull() override {
    for (int i = 0; i < kPullFrames / kBlockFrames; ++i) {
      std::ranges::copy(blocks_[next_++ % blocks_.size()], limiter_.input().begin());
      limiter_.process(2);
    }
  }

 private:
  Limiter limiter_{kRate};
  std::vector<std::array<Row, 2>> blocks_;
  std::size_t next_ = 0;
};

// Nanoseconds per frame that `with` takes beyond `without`, if there is one.
double cost(Player& with, Player* without) {
  const auto turn = [](Player* player) { return [player] { return player != nullptr ? player->time(64) : 0; }; };
  const std::vector<double> best = best_of(25, {turn(&with), turn(without)});
  return best[0] - best[1];
}

double cost_with_avx2(Player& with, Player* without) {
  limit_to_avx2(true);
  const double result = cost(with, without);
  limit_to_avx2(false);
  return result;
}

template <class MakePeer>
void race_effect(std::string_view name, Player& sori, Player* plain, int target, MakePeer make_peer) {
  double peer = std::numeric_limits<double>::infinity();
  std::string version;
  for (const OpenAl& al : OpenAl::all()) {
    const std::unique_ptr<Player> with = make_peer(al);
    if (!with) continue;
    if (const double each = cost(*with, openal_plain(al).get()); each < peer) {
      peer = each;
      version = al.version();
    }
  }
  if (version.empty()) return fmt::print("| {} | needs OpenAL Soft 1.25 in SORI_BENCH_OPENAL |\n", name);
  const double widest = cost(sori, plain);
  const double avx2 = cost_with_avx2(sori, plain);
  fmt::print("| {} | {:.1f} ({}) | {:.2f} | **{:.1f}x** | {:.2f} | {:.1f}x | {}x |\n", name, peer, version, widest,
             peer / widest, avx2, peer / avx2, target);
}

void race_openal(Player& plain) {
  fmt::print(
      "| Effect | The faster OpenAL Soft | Sori, {} | Ratio | Sori, AVX2 | Ratio | Target "
      "|\n|---|--:|--:|--:|--:|--:|--:|\n",
      limit_to_avx2(false));
  EffectPlayer reverb(Reverb{});
  race_effect("Reverb", reverb, &plain, 2, [](const OpenAl& al) { return openal_effect(al, AL_EFFECT_REVERB); });
  EffectPlayer convolution(room_convolution(2));
  race_effect("Convolution, 2 s", convolution, &plain, 2,
              [](const OpenAl& al) { return openal_effect(al, kAlConvolution, room_response(2)); });
  for (const float gain : {1.0F, 12.0F}) {
    LimiterPlayer limiter(gain / 2);
    race_effect(gain == 1 ? "Master limiter, idle" : "Master limiter, limiting", limiter, nullptr, 4,
                [gain](const OpenAl& al) { return openal_plain(al, true, gain); });
  }
}

void list_costs(Player& plain) {
  fmt::print("\n| Effect | Still | Still, AVX2 | Every parameter fading |\n|---|--:|--:|--:|\n");
  const Eq five_bands{
      .low_gain_db = 3, .band1_gain_db = -3, .band2_gain_db = 3, .band3_gain_db = -3, .high_gain_db = 3};
  for (const auto& [note, effect] :
       std::vector<std::pair<std::string, BuiltinEffect>>{{"", LowPass{}},
                                                          {"", HighPass{}},
                                                          {"", BandPass{}},
                                                          {", five bands", five_bands},
                                                          {"", Compressor{.threshold_db = -40}},
                                                          {", limiting", PeakLimiter{.ceiling = 0.01F}},
                                                          {"", Delay{}},
                                                          {"", Chorus{}},
                                                          {"", Distortion{}},
                                                          {", room", Reverb{"room"}},
                                                          {", cathedral", Reverb{"cathedral"}},
                                                          {", 0.1 s", room_convolution(0.1)},
                                                          {", 2 s", room_convolution(2)},
                                                          {", 10 s", room_convolution(10)}}) {
    EffectPlayer still(effect);
    EffectPlayer sweeping(effect, true);
    fmt::print("| {}{} | {:.1f} | {:.1f} | {:.1f} |\n", effect.type, note, cost(still, &plain),
               cost_with_avx2(still, &plain), cost(sweeping, &plain));
  }
}

// The machine's interruptions outlast a block, and fall on other blocks in each round. So the best of each block's
// three times is the effect's own.
void print_slowest_block(std::string_view name, Engine& engine) {
  std::vector<float> out(2 * kEffectFrames);
  std::vector<double> all;
  // A whole number of any convolution's periods.
  std::vector<double> best(4096, std::numeric_limits<double>::infinity());
  for (std::size_t i = 0; i < 3 * best.size(); ++i) {
    all.push_back(1e6 * cpu_seconds_of([&] { engine.render(out); }));
    best[i % best.size()] = std::min(best[i % best.size()], all.back());
  }
  const auto spread = [](const std::vector<double>& times) { return quantile(times, 0.999) / quantile(times, 0.5); };
  fmt::print("| {} | {:.1f} | **{:.1f}x** | {:.1f}x, {:.0f} µs |\n", name, quantile(all, 0.5), spread(best),
             spread(all), quantile(all, 0.999));
}

void list_slowest_blocks() {
  fmt::print("\nThe slowest block in a thousand, against the median. The target is at most 3x.\n\n");
  fmt::print("| Effect | Median, µs | Best of three | As timed |\n|---|--:|--:|--:|\n");
  for (const double seconds : {0.1, 0.5, 2.0, 10.0}) {
    EffectPlayer player(room_convolution(seconds));
    print_slowest_block(fmt::format("convolution, {} s", seconds), player.engine);
  }
  EffectPlayer control(Distortion{});
  for (int i = 0; i < 3; ++i) control.engine.add_effect(control.engine.bus("sfx"), Distortion{}).value();
  print_slowest_block("control: four distortions, the same work in every block", control.engine);
}

}  // namespace

int main() {
  fmt::print("Nanoseconds of CPU time per stereo frame at 48 kHz.\n\n");
  SoriPlayer plain(kOneVoice);
  race_openal(plain);
  list_costs(plain);
  list_slowest_blocks();
}
