#include "game_files.hpp"

#include <fmt/core.h>

#include <cmath>

#include "sori/encoder.hpp"
#include "sori/file_system.hpp"
#include "sori/pack.hpp"

namespace sori::soak {
namespace {

constexpr std::string_view kPackedBank = R"({"sounds": {
  "packed": {"files": ["short.wav", "long.flac"], "tags": ["b"]},
  "packed loop": {"file": "song.ogg", "hold": "streamed", "loop": true}}})";

// Each <a|b> is a choice that an edition makes.
constexpr std::string_view kEditedBank = R"({
  "buses": {
    "voices": {"parent": "sfx", "volume": <1|0.5>, "max_instances": <6|2>, "steal": "<oldest|quietest|none>"},
    "cave": {"effects": [<{"type": "reverb", "decay": 0.3}|{"type": "convolution", "file": "room.wav"}||{"type": "eq"}>]},
    "ui": {"duck": {"by": "voices", "volume": <0.5|0.1>}, "sends": {"cave": <0|0.2>}}
  },
  "zones": {<|"cavern": {"bus": "cave", "radius": 5}>},
  "sounds": {
    <|"extra": {"file": "edited.wav", "loop": true, "tags": ["a"]},>
    "step": {"files": ["short.wav", "<room|edited>.wav"], "pitch": [0.9, 1.1], "max_instances": <4|1>, "cooldown": 0.004},
    "shot": {<"file": "short.wav"|"layers": ["short.wav", "room.wav"]>, "merge": <0.02|0.2>, "tags": [<"a"|"b">]},
    "line": {"file": "<edited.wav|long.flac>", "bus": "voices", "volume": <0.5|0|1>, "hold": "<auto|streamed>"},
    "hum": {"file": "<edited|short>.wav", "loop": true, "sends": {"cave": <0|0.3>}<|, "loop_start": 0.01>},
    "floor": {"switch": "surface", "cases": {"grass": "short.wav", "stone": {"layers": ["room.wav", "edited.wav"]}}},
    "car": {"layers": [{"file": "edited.wav", "loop": true}, {"file": "song.ogg", "delay": 0.05}<|, "wide.wav">],
            "curves": {"rpm": {"volume": [[0, 0.2], [1, 1]], "pitch": [[0, 1], [1, <2|0.7>]]},
                       "depth": {"low_pass": [[0, 9000], [1, 400]], "sends": {"cave": [[0, 0], [1, 0.5]]}}}},
    "theme": {"file": "song.ogg", "bpm": <480|300>, "volume": 0.5},
    "stems": {"layers": ["<edited.wav|song.ogg>", "long.flac"], "bpm": 600, "curves": {"rpm": {"blend": [0, 1], "sends": {"<ui|sfx>": [[0, 0], [1, 1]]}}}}
  },
  "playlists": {"radio": {"sounds": ["theme", "<line|stems>"], "shuffle": true}},
  "snapshots": {"menu": {"buses": {"sfx": {"volume": <0.3|0><|, "sends": {"cave": 0.4}>}}, "fade": 0.1}},
  "scenes": {"town": {"music": "<theme|radio>", "snapshot": "menu", "preload": ["step", "tag:a"], "on": "bar"}}
})";

// With no dice, it makes the first of each choice.
std::string edition_of(std::string_view text, Dice* dice) {
  std::string edition;
  for (std::size_t open = 0; (open = text.find('<')) != std::string_view::npos;) {
    const std::size_t close = text.find('>');
    std::vector<std::string_view> choices;
    for (std::size_t from = open + 1; from <= close; from += choices.back().size() + 1) {
      choices.push_back(text.substr(from, text.find_first_of("|>", from) - from));
    }
    edition.append(text.substr(0, open)).append(dice != nullptr ? dice->any(choices) : choices.front());
    text.remove_prefix(close + 1);
  }
  return edition.append(text);
}

}  // namespace

std::vector<float> make_samples(std::size_t frames, int channels) {
  std::vector<float> samples(frames * channels);
  float* const first = samples.data();
  for (std::size_t i = 0, size = samples.size(); i < size; ++i) {
    first[i] = 0.25F * std::sin(static_cast<float>(i) * 0.03F) + static_cast<float>(i * i % 97) * 1e-4F;
  }
  return samples;
}

GameFiles::GameFiles() {
  write_audio("short.wav", 22'050, 1, 0.15);
  write_audio("room.wav", 48'000, 1, 0.02);
  write_audio("wide.wav", 32'000, 6, 0.2);
  write_audio("long.flac", 44'100, 2, 1.2);
  write_audio("song.ogg", 48'000, 1, 1);
  write("broken.wav", "RIFF\x40\x01\x01\x01WAVEfmt ");
  write("packed.json", kPackedBank);
  write_pack(*this / "packed.json", *this / "pack.zip").value();
  mend();
  for (const char* name : {"short.wav", "room.wav", "wide.wav", "long.flac", "song.ogg", "edited.wav", "broken.wav",
                           "absent.wav", "pack.zip!/long.flac"}) {
    audio_.push_back(*this / name);
  }
  const auto file = native_file_system()->open(*this / "song.ogg").value();
  bytes_.resize(file->size());
  file->read(0, bytes_).value();
}

void GameFiles::write_audio(std::string_view name, int rate, int channels, double seconds) const {
  const auto frames = static_cast<Frame>(seconds * rate);
  const AudioInfo info{.rate = rate, .channels = channels, .markers = {{frames / 2, "half"}}};
  // Two threads may save one file at once, and either may lose.
  static_cast<void>(open_encoder(*this / name, info).and_then([&](const auto& encoder) {
    return encoder->write(make_samples(frames, channels)).and_then([&] { return encoder->finish(); });
  }));
}

void GameFiles::edit_bank(Dice& dice) const {
  const std::string text = edition_of(kEditedBank, &dice);
  write("bank.json", dice.one_in(10) ? text.substr(0, dice.below(text.size())) : text);
}

void GameFiles::edit_audio(Dice& dice) const {
  if (!dice.one_in(8)) {
    return write_audio("edited.wav", dice.any({8'000, 44'100, 48'000}), dice.any({1, 2, 4}), dice.between(0.02F, 0.6F));
  }
  std::error_code missing;
  std::filesystem::resize_file(*this / "edited.wav", dice.below(9000), missing);
}

void GameFiles::edit_pack(Dice& dice) const {
  const PackOptions options{.encoding = dice.any({PackEncoding::kKeep, PackEncoding::kFlac})};
  static_cast<void>(write_pack(*this / "packed.json", *this / "pack.zip", options));
}

void GameFiles::mend() const {
  write("bank.json", edition_of(kEditedBank, nullptr));
  write_audio("edited.wav", 48'000, 1, 0.3);
}

}  // namespace sori::soak
