// The `sori` command from start to exit, on small and large inputs, beside ffmpeg where that does the same job.

#include <fmt/core.h>
#include <sys/resource.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "support/audio_files.hpp"
#include "support/timing.hpp"

using namespace sori::bench;

namespace {

double children_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

std::string milliseconds_of(const std::string& command) {
  const auto run = [&] {
    const double start = children_seconds();
    if (std::system((command + " >/dev/null").c_str()) != 0) throw std::runtime_error(command + " failed");
    return children_seconds() - start;
  };
  return fmt::format("{:.0f}", 1e3 * best_of(3, {run})[0]);
}

void row(const std::string& job, const std::string& arguments, const std::string& peer = "") {
  fmt::print("| {} | {} | {} |\n", job, milliseconds_of("'" SORI_COMMAND "' " + arguments),
             peer.empty() ? "" : milliseconds_of("ffmpeg -y -v error " + peer));
  std::fflush(stdout);
}

// Writes a JSON file that has a list in it.
template <class Item>
void write_list(const std::string& path, const char* head, int count, Item&& item, const char* tail) {
  std::ofstream file(path);
  file << head;
  for (int i = 0; i < count; ++i) file << (i > 0 ? ",\n" : "") << item(i);
  file << tail;
}

void time_files(const AudioFiles& files, const std::string& length, double seconds) {
  for (const char* name : {"in.wav", "in.ogg", "in.mp3"}) files.make(name, seconds, 2, 44'100);
  row("`info`, Vorbis, " + length, "info in.ogg --json");
  row("`info --loudness`, WAV, " + length, "info in.wav --loudness", "-i in.wav -af ebur128=peak=true -f null -");
  row("`convert`, Vorbis to WAV, " + length, "convert in.ogg -o out.wav", "-i in.ogg -c:a pcm_f32le out.wav");
  row("`convert`, MP3 to WAV, " + length, "convert in.mp3 -o out.wav", "-i in.mp3 -c:a pcm_f32le out.wav");
  row("`convert`, WAV to FLAC, " + length, "convert in.wav -o out.flac", "-i in.wav out.flac");
  row("`convert`, WAV to Vorbis, " + length, "convert in.wav -o out.ogg", "-i in.wav -q:a 6 out.ogg");
  std::ofstream("stream.json") << R"({"cues": [{"play": "in.ogg", "stream": true}]})";
  row("`render`, a 44.1 kHz Vorbis stream, " + length, "render stream.json -o out.wav",
      "-i in.ogg -ar 48000 -c:a pcm_f32le out.wav");
  row("The same with `--plot`", "render stream.json -o out.wav --plot out.png");
}

void time_timelines(AudioFiles& files) {
  files.make("shot.wav", 0.03, 1, 44'100);
  for (const int cues : {100, 10'000, 100'000}) {
    const auto cue = [](int i) {
      return fmt::format(R"({{"at": {}, "play": "shot.wav", "volume": 0.1, "position": [{}, 0, -3]}})", i / 2000.0,
                         i % 21 - 10);
    };
    write_list("shots.json", R"({"cues": [)", cues, cue, "]}");
    row(fmt::format("`render`, {} 3D shots at 2,000 a second", cues), "render shots.json -o out.wav");
  }
  row("The same with `--hrtf`", "render shots.json -o out.wav --hrtf");
  row("The same with `--channels 8 --block 64`", "render shots.json -o out.wav --channels 8 --block 64");
}

void time_banks() {
  for (const int sounds : {10, 10'000}) {
    const auto sound = [](int i) {
      const std::string file = fmt::format("{}.wav", i);
      std::filesystem::copy_file("shot.wav", file, std::filesystem::copy_options::skip_existing);
      return fmt::format(R"("sound_{}": {{"file": "{}", "pitch": [0.9, 1.1]}})", i, file);
    };
    write_list("bank.json", R"({"sounds": {)", sounds, sound, "}}");
    row(fmt::format("`check`, {} sounds", sounds), "check bank.json");
    row(fmt::format("`pack`, {} sounds", sounds), "pack bank.json -o out.zip");
    row(fmt::format("`check`, a pack of {} sounds", sounds), "check out.zip");
  }
}

}  // namespace

int main() {
  AudioFiles files;
  std::filesystem::current_path(std::filesystem::path(files.make("in.wav", 1)).parent_path());
  fmt::print("Milliseconds of CPU time, at the best of three.\n\n| Job | `sori` | ffmpeg |\n|---|--:|--:|\n");
  time_files(files, "0.5 s", 0.5);
  time_files(files, "2 min", 120);
  time_timelines(files);
  time_banks();
}
