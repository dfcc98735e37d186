#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "cli/interrupt.hpp"
#include "stage/program/scenes.hpp"
#include "stage/program/session.hpp"
#include "stage/units/pattern.hpp"

namespace {

using sori::stage::SceneEntry;
using sori::stage::Session;

constexpr int kBadInput = 1;
constexpr int kWrongCall = 2;
constexpr int kInterrupted = 130;
constexpr double kMostSeconds = 10'000;

// CLI::Range lets "nan" through.
template <class Number>
CLI::Validator number_within(Number least, Number most) {
  const auto check = [=](const std::string& text) -> std::string {
    Number value = 0;
    if (CLI::detail::lexical_cast(text, value) && value >= least && value <= most) return "";
    return fmt::format("{} is not a number from {} to {}", text, least, most);
  };
  return {check, ""};
}

// A script's unset variable must not open the example, or keep nothing, and pass.
std::string is_named(const std::string& path) { return path.empty() ? "the file's name is empty" : ""; }

void add_output_options(CLI::App& command, Session& session) {
  const auto is_png = [](const std::string& path) {
    return CLI::detail::to_lower(path).ends_with(".png") ? "" : "the name must end in .png";
  };
  command.add_option("--seconds", session.seconds, "Run this much simulated time, with no display or device, and exit")
      ->type_name("N")
      ->check(number_within(0.0, kMostSeconds));
  command.add_option("--record", session.record, "Keep the sound, as 48 kHz stereo: .wav, .flac or .ogg")
      ->type_name("OUT.wav")
      ->check(is_named);
  command.add_option("--screenshot", session.screenshot, "Keep the last picture")->type_name("OUT.png")->check(is_png);
}

void add_scene(CLI::App& app, const SceneEntry& entry, Session& session) {
  CLI::App& command = *app.add_subcommand(entry.name, entry.summary);
  command.callback([&session, name = entry.name] { session.scene = name; });
  if (!entry.file.empty())
    command.add_option(entry.file, session.arguments.file, "What to open, in place of the example")
        ->type_name("")
        ->check(is_named);
  if (entry.name == "pattern") {
    command.add_option("--speed", session.arguments.speed, "Pixels a second")
        ->type_name("N")
        ->check(number_within(sori::stage::kMinSpeed, sori::stage::kMaxSpeed));
    command.add_option("--sound", session.arguments.sound, "Audio to loop on the unit, heard from the centre")
        ->type_name("FILE")
        ->check(is_named);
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
