// A recording as a file.

#include <fmt/core.h>

#include <algorithm>

#include "bank/json_text.hpp"
#include "codec/output_file.hpp"
#include "codec/text.hpp"
#include "engine/recorder.hpp"

namespace sori {
namespace {

// From the recording's folder, so that the two can be moved together. A game's own kind of path stays as it is.
std::string path_from(const std::filesystem::path& folder, const std::string& file) {
  const std::u8string relative = codec::native_path(file).lexically_relative(folder).generic_u8string();
  return relative.empty() ? file : std::string(relative.begin(), relative.end());
}

}  // namespace

Result<> write_recording(RecordingDraft& draft, std::string_view path) {
  codec::OutputFile file;
  if (auto opened = file.open(path); !opened) return opened;
  const int rate = draft.engine.rate;
  const char* separator = "";
  const auto write_item = [&](std::string_view item) {
    file.write(fmt::format("{}\n    {}", std::exchange(separator, ","), item));
  };
  const auto begin_list = [&](std::string_view opening) {
    file.write(opening);
    separator = "";
  };

  KeyWriter engine(rate);
  engine_keys(engine, draft.engine);
  KeyWriter length(rate);
  length.time("length", draft.length);
  file.write(fmt::format("{{\n  \"version\": 1,\n  \"recording\": {},\n  {},\n", engine.object(), length.members()));

  begin_list("  \"missing\": [");
  for (const std::string& what : draft.missing) write_item(json_string(what));

  begin_list("\n  ],\n  \"files\": {");
  const auto folder = codec::native_path(native_file_system()->canonical(path)).parent_path();
  for (const auto& [source, name] : draft.files) {
    KeyWriter keys(rate);
    keys.raw("file", json_string(path_from(folder, source.first)));
    clip_keys(keys, source.second);
    write_item(name + ": " + keys.object());
  }

  begin_list("\n  },\n  \"cues\": [");
  std::ranges::stable_sort(draft.cues, {}, &RecordingDraft::Cue::at);
  for (const RecordingDraft::Cue& cue : draft.cues) {
    KeyWriter time(rate);
    time.time("at", cue.at);
    write_item(fmt::format("{{{}, {}{}}}", time.members(), *cue.keys, cue.cancelled ? R"(, "cancelled": true)" : ""));
  }
  file.write("\n  ]\n}\n");
  return file.commit();
}

}  // namespace sori
