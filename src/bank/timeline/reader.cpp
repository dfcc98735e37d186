#include <fmt/core.h>

#include <algorithm>

#include "bank/routing/keys.hpp"
#include "bank/timeline/cue_reader.hpp"
#include "sori/config.hpp"

namespace sori {
namespace {

// Each is given inline or by its path. Returns whether all of them could be parsed.
bool read_timeline_banks(JsonValue list, BankReader& reader, SourceFiles& files) {
  std::vector<JsonValue> banks;
  for (const JsonValue bank : list.one_or_many()) {
    if (bank.is(JsonType::kObject)) {
      banks.push_back(bank);
      continue;
    }
    const auto name = bank.text();
    const auto path = name ? SourceFiles::resolve(*name, bank) : std::nullopt;
    banks.push_back(path ? files.read_json(*path, bank) : JsonValue());
  }
  reader.read(banks);
  return std::ranges::all_of(banks, [](JsonValue bank) { return bank.is(JsonType::kObject); });
}

}  // namespace

Result<std::unique_ptr<const TimelineTable>> read_timeline_table(std::string_view path, FileSystem& files,
                                                                 std::uint64_t default_seed) {
  auto table = std::make_unique<TimelineTable>();
  table->path = path;
  Problems problems;
  SourceFiles sources(files, table->bank.documents, problems);
  const std::string packed = fmt::format("{}{}{}", path, kPackSeparator, kPackedTimeline);
  JsonFields fields(sources.read_json(sources.files().check(packed) ? packed : path));
  table->is_recording = static_cast<bool>(fields["recording"]);
  if (table->is_recording)
    return problems.result().map([&] { return std::unique_ptr<const TimelineTable>(std::move(table)); });
  fields.read_header();
  table->seed = fields["seed"].unsigned_64();
  sources.set_seed(table->seed.value_or(default_seed));
  table->length = fields["length"].number(0, kMaxTimelineSeconds);

  JsonFields engine(fields["engine"]);
  table->max_heard = engine["max_heard"].integer(1, kMaxVoices);
  table->max_voices = engine["max_voices"].integer(1, kMaxVoices);
  table->world = read_world_keys(engine, sources);
  engine.finish("the engine's settings");

  BankReader bank(table->bank, sources);
  const bool has_banks = read_timeline_banks(fields["bank"], bank, sources);
  const JsonValue cues = fields.required("cues");
  // Without its bank, every id of a timeline would be one more problem and bury the real one.
  if (has_banks) read_cues(cues, *table, bank, sources);
  fields.finish("a timeline");
  check_for_cycles(*table, problems);

  if (const auto checked = problems.result(); !checked) return fail(checked.error());
  return table;
}

}  // namespace sori
