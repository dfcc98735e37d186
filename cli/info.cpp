#include "info.hpp"

#include <ebur128.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "decode_file.hpp"

namespace sori::cli {
namespace {

struct SpeakerRole {
  const char* name;
  /// How ITU-R BS.1770 weighs it.
  int weight;
};

/// In the order of a WAV mask's bits.
constexpr SpeakerRole kSpeakerRoles[] = {
    {"L", EBUR128_LEFT},          {"R", EBUR128_RIGHT},          {"C", EBUR128_CENTER},   {"LFE", EBUR128_UNUSED},
    {"Lb", EBUR128_LEFT_SURROUND}, {"Rb", EBUR128_RIGHT_SURROUND}, {"Lc", EBUR128_MpSC},    {"Rc", EBUR128_MmSC},
    {"Cb", EBUR128_Mp180},        {"Ls", EBUR128_Mp090},         {"Rs", EBUR128_Mm090},   {"T", EBUR128_Tp000},
    {"Tl", EBUR128_Up030},        {"Tc", EBUR128_Up000},         {"Tr", EBUR128_Um030},   {"Tlb", EBUR128_Up135},
    {"Tcb", EBUR128_Up180},       {"Trb", EBUR128_Um135}};

std::vector<SpeakerRole> roles_of(const AudioInfo& audio) {
  std::vector<SpeakerRole> roles;
  for (std::size_t bit = 0; bit < std::size(kSpeakerRoles); ++bit) {
    if ((audio.speakers >> bit & 1) == 0) continue;
    roles.push_back(kSpeakerRoles[bit]);
    // Beside side speakers the back ones are truly behind, where sound gets no extra weight.
    constexpr std::uint32_t kSides = 0x600;
    if ((bit == 4 || bit == 5) && (audio.speakers & kSides) != 0) roles.back().weight = EBUR128_Mp180;
  }
  return roles;
}

/// Either is minus infinity for silence.
struct Loudness {
  double lufs = 0;
  double true_peak_db = 0;
};

Result<Loudness> measure_loudness(Decoder& decoder, const std::string& file) {
  const AudioInfo& audio = decoder.info();
  const auto destroy = [](ebur128_state* state) { ebur128_destroy(&state); };
  const std::unique_ptr<ebur128_state, decltype(destroy)> meter(
      ebur128_init(audio.channels, audio.rate, EBUR128_MODE_I | EBUR128_MODE_TRUE_PEAK), destroy);
  const auto failure = fail(file + ": its loudness cannot be measured");
  if (!meter) return failure;
  unsigned channel = 0;
  for (const SpeakerRole& role : roles_of(audio)) ebur128_set_channel(meter.get(), channel++, role.weight);

  const auto add = [&](std::span<const float> samples) -> Result<> {
    if (ebur128_add_frames_float(meter.get(), samples.data(), samples.size() / audio.channels) != 0) return failure;
    return {};
  };
  if (auto decoded = decode_all(decoder, "measuring", add); !decoded) return fail(decoded.error());

  Loudness loudness;
  // The standard gates in blocks of 400 ms. Many effects are shorter, and are measured whole.
  const auto milliseconds = static_cast<unsigned long>(std::max<Frame>(1, audio.frames * 1000 / audio.rate));
  const int status = milliseconds <= 400 ? ebur128_loudness_window(meter.get(), milliseconds, &loudness.lufs)
                                         : ebur128_loudness_global(meter.get(), &loudness.lufs);
  if (status != 0) return failure;
  double highest = 0;
  for (int i = 0; i < audio.channels; ++i) {
    double peak = 0;
    ebur128_true_peak(meter.get(), i, &peak);
    highest = std::max(highest, peak);
  }
  loudness.true_peak_db = 20 * std::log10(highest);
  return loudness;
}

void print_info_json(const AudioInfo& audio, const std::optional<Loudness>& loudness) {
  using Json = nlohmann::ordered_json;
  Json out = {{"rate", audio.rate}, {"channels", audio.channels}, {"frames", audio.frames}};
  out["loop"] = audio.loop ? Json::array({audio.loop->start, audio.loop->end}) : Json();
  out["markers"] = Json::array();
  for (const Marker& marker : audio.markers) out["markers"].push_back({{"frame", marker.frame}, {"name", marker.name}});
  out["format"] = audio.format;
  if (loudness) {
    // JSON has no infinity, so silence comes out as null.
    out["lufs"] = std::round(loudness->lufs * 100) / 100;
    out["true_peak_db"] = std::round(loudness->true_peak_db * 100) / 100;
  }
  fmt::print("{}\n", out.dump());
}

void print_info_text(const AudioInfo& audio, const std::optional<Loudness>& loudness) {
  const auto seconds = [&](Frame frame) { return static_cast<double>(frame) / audio.rate; };
  std::string speakers;
  for (const SpeakerRole& role : roles_of(audio)) speakers += fmt::format("{}{}", speakers.empty() ? " (" : " ", role.name);
  if (!speakers.empty()) speakers += ')';
  fmt::print("format     {}\nrate       {} Hz\nchannels   {}{}\n", audio.format, audio.rate, audio.channels, speakers);
  fmt::print("length     {} frames ({:.3f} s)\n", audio.frames, seconds(audio.frames));
  if (audio.loop) {
    fmt::print("loop       {} to {} ({:.3f} s to {:.3f} s)\n", audio.loop->start, audio.loop->end,
               seconds(audio.loop->start), seconds(audio.loop->end));
  } else {
    fmt::print("loop       none\n");
  }
  for (const Marker& marker : audio.markers) {
    fmt::print("marker     {} ({:.3f} s){}{}\n", marker.frame, seconds(marker.frame), marker.name.empty() ? "" : " ",
               marker.name);
  }
  if (loudness) fmt::print("loudness   {:.1f} LUFS\ntrue peak  {:.1f} dB\n", loudness->lufs, loudness->true_peak_db);
}

}  // namespace

Result<> info(const std::string& file, bool json, bool loudness) {
  const auto decoder = open_and_warn(file);
  if (!decoder) return fail(decoder.error());
  std::optional<Loudness> measured;
  if (loudness) {
    const auto result = measure_loudness(**decoder, file);
    if (!result) return fail(result.error());
    measured = *result;
  }
  (json ? print_info_json : print_info_text)((*decoder)->info(), measured);
  return {};
}

}  // namespace sori::cli
