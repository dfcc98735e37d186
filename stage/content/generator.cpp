#include "stage/content/generator.hpp"

#include <cstdio>
#include <cstdlib>

#include "sori/save_file.hpp"

namespace sori::stage {
namespace {

void require(const Result<>& result) {
  if (result) return;
  std::fprintf(stderr, "%s\n", result.error().message.c_str());
  std::exit(1);
}

}  // namespace

ContentFolder::ContentFolder(std::filesystem::path path) : path_(std::move(path)) { create_directories(path_); }

void ContentFolder::save(std::string_view name, synth::Track track, float peak) const {
  if (peak > 0) track.scale_to_peak(peak);
  require(track.save((path_ / name).string()));
}

void ContentFolder::save(std::string_view name, const Picture& picture) const {
  require(save_file((path_ / name).string(), picture.png()));
}

}  // namespace sori::stage

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "Usage: %s FOLDER\n", argv[0]);
    return 2;
  }
  sori::stage::generate(sori::stage::ContentFolder(argv[1]));
}
