#include "engine/recording/file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "bank/json/text.hpp"
#include "bank/timeline/table.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "codec/files/file_hash.hpp"
#include "codec/files/output_file.hpp"
#include "pack/archive.hpp"
#include "pack/pack_files.hpp"

namespace sori {
namespace {

// From the recording's folder, so that the two can be moved together. A game's own kind of path stays as it is.
std::string path_from(const std::filesystem::path& folder, const std::string& file) {
  const std::string relative = utf8_of(native_path(file).lexically_relative(folder));
  return relative.empty() ? file : relative;
}

// A file that the cues need, as the recording names it.
struct Enclosure {
  std::string name;
  /// Empty if it cannot be read.
  std::string fingerprint;
};

/// By canonical path.
using Enclosures = std::map<std::string, Enclosure>;

void write_recording_text(RecordingDraft& draft, const Enclosures& enclosures,
                          const std::function<void(std::string_view)>& write) {
  const int rate = draft.engine.rate;
  const char* separator = "";
  const auto write_item = [&](std::string_view item) {
    write(fmt::format("{}\n    {}", std::exchange(separator, ","), item));
  };
  const auto begin_list = [&](std::string_view opening) {
    write(opening);
    separator = "";
  };

  KeyWriter engine(rate);
  engine_keys(engine, draft.engine);
  KeyWriter length(rate);
  length.time("length", draft.length);
  write(fmt::format("{{\n  \"version\": 1,\n  \"recording\": {},\n  {},\n", engine.object(), length.members()));

  begin_list("  \"missing\": [");
  for (const std::string& what : draft.missing) write_item(json_string(what));

  begin_list("\n  ],\n  \"files\": {");
  for (const auto& [source, name] : draft.files) {
    KeyWriter keys(rate);
    const Enclosure& file = enclosures.at(source.first);
    keys.raw("file", json_string(file.name));
    if (!file.fingerprint.empty()) keys.raw("fingerprint", json_string(file.fingerprint));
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
  write("\n  ]\n}\n");
}

}  // namespace

Result<std::string> fingerprint_of(Reader& file) {
  return hash_of(file).map([](std::uint64_t hash) { return fmt::format("{:016x}", hash); });
}

Result<> write_recording(RecordingDraft& draft, std::string_view path, FileSystem& files) {
  const std::string target = native_file_system()->canonical(path);
  const bool is_zip = upper_case(path).ends_with(".ZIP");
  Enclosures enclosures;
  std::vector<ArchiveEntry> entries(1);
  for (const auto& [clip, name] : draft.files) {
    const std::string& source = clip.first;
    if (source == target || source.starts_with(target + std::string(kPackSeparator)))
      return fail("the game's audio is in it; choose another name");
    if (enclosures.contains(source)) continue;
    Enclosure& file = enclosures[source];
    // The number keeps files of one name apart.
    file.name = is_zip ? fmt::format("audio/{}-{}", enclosures.size(), file_name_of(source))
                       : path_from(native_path(target).parent_path(), source);
    const Result<> read = files.open(source).and_then([&](const std::unique_ptr<Reader>& reader) {
      return fingerprint_of(*reader).map([&](std::string fingerprint) {
        file.fingerprint = std::move(fingerprint);
        entries.push_back({file.name, reader->size(), [&files, source] { return files.open(source); }});
      });
    });
    if (!read) draft.missing.push_back(fmt::format("the file {}: {}", source, read.error().message));
  }

  if (!is_zip) {
    codec::OutputFile file;
    if (auto opened = file.open(path); !opened) return opened;
    write_recording_text(draft, enclosures, [&](std::string_view text) { file.write(text); });
    return file.commit();
  }
  std::string whole;
  write_recording_text(draft, enclosures, [&](std::string_view text) { whole += text; });
  const auto open_text = [&] { return memory_reader(std::as_bytes(std::span(whole))); };
  entries.front() = {std::string(kPackedTimeline), whole.size(), open_text, true};
  return write_archive(target, entries, "Sori recording " + *fingerprint_of(*open_text()), [](double) { return true; });
}

}  // namespace sori
