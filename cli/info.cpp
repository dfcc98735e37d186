#include "info.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "decode_file.hpp"
#include "sori/loudness.hpp"

namespace sori::cli {
namespace {

/// Such as " (L R C)", or nothing if the file does not say.
std::string speaker_names(const AudioInfo& audio) {
  // In the order of a WAV mask's bits.
  constexpr const char* kNames[] = {"L",  "R",  "C", "LFE", "Lb", "Rb", "Lc",  "Rc",  "Cb",
                                    "Ls", "Rs", "T", "Tl",  "Tc", "Tr", "Tlb", "Tcb", "Trb"};
  std::string names;
  for (std::size_t bit = 0; bit < std::size(kNames); ++bit) {
    if ((audio.speakers >> bit & 1) != 0) names += fmt::format("{}{}", names.empty() ? " (" : " ", kNames[bit]);
  }
  return names.empty() ? names : names + ')';
}

Result<Loudness> measure_loudness(Decoder& decoder, const std::string& file) {
  auto analyzer = LoudnessAnalyzer::make(decoder.info());
  if (!analyzer) return fail(file + ": " + analyzer.error().message);
  const auto add = [&](std::span<const float> samples) {
    analyzer->add(samples);
    return Result<>();
  };
  return decode_all(decoder, "measuring", add).map([&] { return analyzer->read(); });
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
    out["lufs"] = std::round(loudness->integrated_lufs * 100) / 100;
    out["true_peak_db"] = std::round(loudness->true_peak_db * 100) / 100;
  }
  fmt::print("{}\n", out.dump());
}

void print_info_text(const AudioInfo& audio, const std::optional<Loudness>& loudness) {
  const auto seconds = [&](Frame frame) { return static_cast<double>(frame) / audio.rate; };
  fmt::print("format     {}\nrate       {} Hz\nchannels   {}{}\n", audio.format, audio.rate, audio.channels,
             speaker_names(audio));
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
  if (loudness)
    fmt::print("loudness   {:.1f} LUFS\ntrue peak  {:.1f} dB\n", loudness->integrated_lufs, loudness->true_peak_db);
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
