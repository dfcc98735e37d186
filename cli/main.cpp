#include <CLI/CLI.hpp>

#include <cstdio>
#include <functional>
#include <string>

#include "check.hpp"
#include "command_line.hpp"
#include "convert.hpp"
#include "devices.hpp"
#include "info.hpp"
#include "pack.hpp"
#include "play.hpp"
#include "render.hpp"
#include "sori/config.hpp"

namespace {

using sori::Result;
namespace cli = sori::cli;

/// What the chosen subcommand does.
using Action = std::function<Result<>()>;

// Each of these owns its arguments through the callback, which hands them on once they have been parsed.

void add_play(CLI::App& app, Action& action) {
  auto request = std::make_shared<cli::PlayRequest>();
  CLI::App* command = app.add_subcommand("play", "Play an audio file or a timeline");
  command->add_option("FILE", request->file, "An audio file or a timeline")->required();
  command->add_option("--device", request->device, "An output's id or name, as `sori devices` lists them");
  command->add_flag("--loop", request->loop, "Repeat until Ctrl-C, between the file's loop points if it has any");
  command->callback([&action, request] { action = [request] { return cli::play(*request); }; });
}

void add_render(CLI::App& app, Action& action) {
  auto request = std::make_shared<cli::RenderRequest>();

  CLI::App* command = app.add_subcommand("render", "Render a timeline to an audio file");
  command->add_option("TIMELINE", request->timeline, "A JSON file of timed cues")->required();
  command->add_option("-o,--output", request->out, "The file to write: .wav (32-bit float), .flac or .ogg")->required();
  command->add_option("--rate", request->rate, "Frames a second")
      ->check(CLI::Range(sori::kMinEngineRate, sori::kMaxEngineRate))
      ->default_str("48000");
  command->add_option("--channels", request->channels, "Output channels, in WAV order")
      ->check(CLI::Range(1, sori::kMaxChannels))
      ->default_str("2");
  command->add_option("--block", request->block, "Frames per pull; the output does not depend on it")
      ->check(CLI::Range(1, 1 << 20))
      ->capture_default_str();
  command->add_option("--plot", request->plot, "Also draw the waveform and spectrogram to this PNG file")
      ->check(cli::is_png);
  command->add_flag("--hrtf", request->hrtf, "Render 3D sounds for headphones");
  command->add_flag("--why", request->why, "Add to each report what became of the play, such as \"cooldown\"");
  command->callback([&action, request] { action = [request] { return cli::render(*request); }; });
}

void add_info(CLI::App& app, Action& action) {
  CLI::App* command = app.add_subcommand("info", "Show an audio file's format, length, loop and markers");
  const auto* file = command->add_option("FILE", "An audio file")->required();
  const auto* json = command->add_flag("--json")->description("Print one JSON object, with positions in frames");
  const auto* loudness =
      command->add_flag("--loudness")->description("Also measure loudness and true peak (EBU R 128)");
  command->callback([=, &action] {
    action = [=] { return cli::info(file->as<std::string>(), json->as<bool>(), loudness->as<bool>()); };
  });
}

void add_convert(CLI::App& app, Action& action) {
  CLI::App* command = app.add_subcommand("convert", "Convert an audio file, keeping its rate, channels and loop");
  const auto* in = command->add_option("IN", "An audio file")->required();
  const auto* out =
      command->add_option("-o,--output", "The file to write: .wav (32-bit float), .flac or .ogg")->required();
  command->callback(
      [=, &action] { action = [=] { return cli::convert(in->as<std::string>(), out->as<std::string>()); }; });
}

void add_devices(CLI::App& app, Action& action) {
  CLI::App* command = app.add_subcommand("devices", "List the audio outputs");
  const auto* watch = command->add_flag("--watch")->description("Go on to follow changes, until Ctrl-C");
  command->callback([=, &action] { action = [=] { return cli::devices(watch->as<bool>()); }; });
}

void add_check(CLI::App& app, Action& action) {
  CLI::App* command = app.add_subcommand("check", "List every problem in a bank and its audio files");
  auto request = std::make_shared<cli::CheckRequest>();
  command
      ->add_option("BANK", request->banks,
                   "A JSON file of sounds and buses, or a pack; several in their order of loading")
      ->required();
  command->add_option("--bus", request->buses, "A bus that the game adds itself, which the bank may name")
      ->allow_extra_args(false);
  command->callback([&action, request] { action = [request] { return cli::check(*request); }; });
}

void add_pack(CLI::App& app, Action& action) {
  auto request = std::make_shared<cli::PackRequest>();
  const auto choose = [request](const std::string& format) {
    request->options.encoding = format == "flac" ? sori::PackEncoding::kFlac : sori::PackEncoding::kVorbis;
  };
  CLI::App* command = app.add_subcommand("pack", "Write a bank and its audio to one ZIP file");
  command->add_option("BANK", request->bank, "A JSON file of sounds and buses, or a pack")->required();
  command->add_option("-o,--output", request->out, "The file to write")->required();
  command->add_option_function<std::string>("--encode", choose, "Encode uncompressed audio, keeping its loop points")
      ->check(CLI::IsMember({"vorbis", "flac"}));
  command->add_option("--bus", request->options.buses, "A bus that the game adds itself, which the bank may name")
      ->allow_extra_args(false);
  command->add_option("--with", request->options.banks, "A bank that the game loads first, which this one may refer to")
      ->allow_extra_args(false);
  command->callback([&action, request] { action = [request] { return cli::pack(*request); }; });
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Plays, renders and inspects game audio.", "sori");
  app.set_version_flag("--version", "sori " SORI_VERSION);
  app.require_subcommand(0, 1);
  Action action;
  for (const auto add : {add_play, add_render, add_info, add_convert, add_devices, add_check, add_pack})
    add(app, action);
  const std::string examples =
      "  sori play theme.ogg --loop\n"
      "  sori render scene.json -o scene.wav --plot scene.png\n"
      "  sori info theme.ogg --json --loudness\n";
  if (const auto status = cli::parse(app, examples, argc, argv)) return *status;
  if (!action) {
    std::fputs(app.help().c_str(), stderr);
    return cli::kWrongCall;
  }

  Result<> result = action();
  if (result && (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)) {
    result = sori::fail("standard output could not be written");
  }
  return cli::conclude(result);
}
