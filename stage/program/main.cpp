#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "cli/interrupt.hpp"
#include "stage/program/scenes.hpp"
#include "stage/program/session.hpp"

namespace {

using sori::stage::SceneEntry;
using sori::stage::Session;

constexpr int kBadInput = 1;
constexpr int kWrongCall = 2;
constexpr int kInterrupted = 130;
constexpr double kMostSeconds = 10'000;
constexpr double kMostSpeed = 100'000;

// CLI::Range lets "nan" through.
CLI::Validator number_up_to(double most, bool may_be_zero) {
  const auto check = [=](const std::string& text) -> std::string {
    double value = 0;
    if (CLI::detail::lexical_cast(text, value) && value <= most && (value > 0 || (may_be_zero && value == 0)))
      return "";
    return fmt::format("{} is not a number {} 0 and up to {}", text, may_be_zero ? "from" : "above", most);
  };
  return {check, ""};
}

void add_output_options(CLI::App& command, Session& session) {
  const auto is_png = [](const std::string& path) {
    return CLI::detail::to_lower(path).ends_with(".png") ? "" : "the name must end in .png";
  };
  command.add_option("--seconds", session.seconds, "Run this much simulated time, with no display or device, and exit")
      ->type_name("N")
      ->check(number_up_to(kMostSeconds, true));
  command.add_option("--record", session.record, "Keep the sound, as 48 kHz stereo: .wav, .flac or .ogg")
      ->type_name("OUT.wav");
  command.add_option("--screenshot", session.screenshot, "Keep the last picture")->type_name("OUT.png")->check(is_png);
}

void add_scene(CLI::App& app, const SceneEntry& entry, Session& session) {
  CLI::App& command = *app.add_subcommand(entry.name, entry.summary);
  command.callback([&session, name = entry.name] { session.scene = name; });
  if (!entry.file.empty())
    command.add_option(entry.file, session.arguments.file, "What to open, in place of the example")->type_name("");
  if (entry.name == "pattern") {
    command.add_option("--speed", session.arguments.speed, "Pixels a second")
        ->type_name("N")
        ->check(number_up_to(kMostSpeed, false));
    command.add_option("--sound", session.arguments.sound, "Audio to loop on the unit, heard from the centre")
        ->type_name("FILE");
  }
  add_output_options(command, session);
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Scenes, games and editors that play through Sori. With no scene named, it opens the menu.",
               "sori-stage");
  app.set_version_flag("--version", "sori-stage " SORI_VERSION);
  app.require_subcommand(0, 1);
  Session session;
  add_output_options(app, session);
  for (const SceneEntry& entry : sori::stage::all_scenes()) add_scene(app, entry, session);
  app.footer(
      "Examples:\n"
      "  sori-stage mixer sounds.json\n"
      "  sori-stage shooter --seconds 20 --record shooter.wav --screenshot shooter.png\n\n"
      "Exit status: 0 on success, 1 on bad input, 2 on a wrong call.");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& shown) {
    return app.exit(shown);
  } catch (const CLI::ParseError& error) {
    fmt::print(stderr, "sori-stage: {}\nSee `sori-stage --help`.\n", error.what());
    return kWrongCall;
  }
  const sori::Result<> result = sori::stage::run_session(session);
  if (!result) fmt::print(stderr, "{}\n", result.error().message);
  if (result) return 0;
  return sori::cli::interrupted() ? kInterrupted : kBadInput;
}
