// Writes the demo's sounds, bank and timeline to a folder, and plays them. With no device it renders them instead.

#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "cli/play.hpp"
#include "cli/render.hpp"
#include "demo_texts.hpp"
#include "sori/save_file.hpp"
#include "sounds.hpp"

namespace sori::demo {
namespace {

namespace fs = std::filesystem;

// These files are there to be edited, so one that differs is set aside rather than overwritten.
Result<> write_text(const fs::path& path, std::string_view text) {
  if (fs::exists(path)) {
    std::ostringstream present;
    present << std::ifstream(path, std::ios::binary).rdbuf();
    if (present.str() == text) return {};
    fs::path kept = path;
    for (int copy = 1; fs::exists(kept); ++copy)
      kept.replace_filename(fmt::format("{}-{}.json", path.stem().string(), copy));
    fs::rename(path, kept);
    fmt::print("Kept the earlier {} as {}\n", path.filename().string(), kept.string());
  }
  return save_file(path.string(), text);
}

Result<> run(const fs::path& folder) {
  fs::create_directories(folder);
  const std::string timeline = (folder / "timeline.json").string();
  if (auto written = write_text(folder / "sounds.json", kSoundsJson); !written) return written;
  if (auto written = write_text(timeline, kTimelineJson); !written) return written;
  for (const SoundFile& sound : make_sounds()) {
    if (auto written = sound.track.save((folder / sound.name).string()); !written) return written;
  }

  if (cli::has_output()) {
    fmt::print("Playing adaptive music, effects and a fly-by. Ctrl-C stops it.\n");
    std::fflush(stdout);
    if (auto played = cli::play({.file = timeline}); !played) return played;
  } else {
    const cli::RenderRequest request{timeline, (folder / "demo.wav").string(), (folder / "demo.png").string()};
    if (auto rendered = cli::render(request); !rendered) return rendered;
    fmt::print("There is no audio device, so the demo was rendered instead.\n  Sound:   {}\n  Picture: {}\n",
               request.out, request.plot);
  }
  fmt::print("To change it, edit the timeline or sounds.json beside it, and run: sori play \"{}\"\n", timeline);
  return {};
}

}  // namespace
}  // namespace sori::demo

int main(int argc, char** argv) {
  const std::string_view folder = argc > 1 ? argv[1] : sori::demo::kDefaultFolder;
  if (argc > 2 || folder.starts_with('-')) {
    fmt::print("Usage: sori-demo [FOLDER]\nWrites the demo's files to FOLDER ({}) and plays them.\n",
               sori::demo::kDefaultFolder);
    return folder == "--help" || folder == "-h" ? 0 : 2;
  }
  sori::Result<> result;
  try {
    result = sori::demo::run(folder);
  } catch (const std::filesystem::filesystem_error& error) {
    result = sori::fail(fmt::format("{}: {}", error.path1().string(), error.code().message()));
  }
  if (!result) fmt::print(stderr, "{}\n", result.error().message);
  return result ? 0 : 1;
}
