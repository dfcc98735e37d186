#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "cli/command_line.hpp"
#include "stage/program/scenes.hpp"
#include "stage/program/session.hpp"
#include "stage/units/pattern.hpp"

namespace {

namespace cli = sori::cli;
using sori::stage::SceneEntry;
using sori::stage::Session;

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
  command.add_option("--seconds", session.seconds, "Run this much simulated time, with no display or device, and exit")
      ->type_name("N")
      ->check(number_within(0.0, kMostSeconds));
  command.add_option("--record", session.record, "Keep the sound, as 48 kHz stereo: .wav, .flac or .ogg")
      ->type_name("OUT.wav")
      ->check(is_named);
  command.add_option("--screenshot", session.screenshot, "Keep the last picture")
      ->type_name("OUT.png")
      ->check(cli::is_png);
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
  const std::string examples =
      "  sori-stage mixer sounds.json\n"
      "  sori-stage shooter --seconds 20 --record shooter.wav --screenshot shooter.png\n";
  if (const auto status = cli::parse(app, examples, argc, argv)) return *status;
  return cli::conclude(sori::stage::run_session(session));
}
