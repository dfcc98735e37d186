#include "bank/packing/proofreading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bank/loop_points.hpp"
#include "bank/reader.hpp"
#include "bank/routing/keys.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "codec/files/file_hash.hpp"
#include "codec/read_all.hpp"
#include "sori/decoder.hpp"
#include "sori/pack.hpp"

namespace sori {
namespace {

Result<> read_through(FileSystem& files, const std::string& path, ProofreadBank::File& file,
                      const std::function<bool()>& go_on) {
  auto reader = files.open(path);
  const auto hash = reader.and_then([](const auto& opened) { return hash_of(*opened); });
  if (!hash) return fail(excerpt(path) + ": " + hash.error().message);
  const auto decoder = open_decoder(std::move(*reader), path);
  if (!decoder) return fail(decoder.error());
  file.hash = *hash;
  file.info = (*decoder)->info();
  return read_all(**decoder, [&](std::span<const float> samples) {
    for (const float sample : samples) file.peak = std::max(file.peak, std::abs(sample));
    return go_on() ? Result<>() : fail("interrupted");
  });
}

// Windows and macOS open a name in any letter case, and give the true one as canonical.
std::optional<std::string_view> other_letter_case(std::string_view written, std::string_view canonical) {
  while (written.starts_with("./") || written.starts_with("../")) written.remove_prefix(written.find('/') + 1);
  const std::string_view real = canonical.substr(canonical.size() - std::min(written.size(), canonical.size()));
  if (real == written || upper_case(real) != upper_case(written)) return {};
  return real;
}

// It fails only if it is told not to go on.
Result<ProofreadBank::Files> read_audio_of(const JsonDocument& document, SourceFiles& sources,
                                           const PackOptions& options, Problems& problems) {
  ProofreadBank::Files files;
  const std::vector<std::uint32_t> names = std::exchange(document.file_names, {});
  const std::string_view folder = folder_of(document.path);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const JsonValue name({&document, names[i]}, problems);
    const auto found = SourceFiles::resolve(name.text().value_or(""), name);
    const std::optional<std::string> file = found ? sources.found_as(*found) : std::nullopt;
    if (!file) continue;
    std::string canonical = sources.canonical(*file);
    const auto entry = files.try_emplace(canonical).first;
    entry->second.nodes.push_back(names[i]);
    std::ranges::replace(canonical, '\\', '/');
    const std::string_view written = std::string_view(*file).substr(file->starts_with(folder) ? folder.size() : 0);
    if (const auto real = other_letter_case(written, canonical)) {
      name.problem(fmt::format("the letter case differs, which fails on Linux (did you mean {}?)", quote(*real)));
    }
    if (entry->second.nodes.size() > 1) continue;
    const double done = static_cast<double>(i) / static_cast<double>(names.size());
    const auto goes_on = [&] { return !options.go_on || options.go_on(done); };
    if (const auto read = read_through(sources.files(), *file, entry->second, goes_on); !read) {
      name.problem(read.error().message);
    }
    if (!goes_on()) return fail(fmt::format("{}: interrupted", document.path));
  }
  return files;
}

}  // namespace

Result<ProofreadBank> proofread(std::string_view path, FileSystem& files, const PackOptions& options) {
  BankTable table;
  Problems problems;
  SourceFiles sources(files, table.documents, problems);
  std::vector<JsonValue> roots;
  roots.reserve(options.banks.size() + 1);
  for (const std::string& earlier : options.banks) roots.push_back(sources.read_json(earlier));
  roots.push_back(sources.read_json(path));
  // What is missing from a file that cannot be read would only be so many false problems in the others.
  if (table.documents.size() < roots.size()) return fail(problems.result().error());
  const auto is_own = [&](std::string_view bus) { return std::ranges::count(options.buses, bus) > 0; };
  BankReader(table, sources, is_own).read(roots);
  check_for_cycles(table, problems);

  ProofreadBank bank;
  std::map<std::string, AudioInfo> clips;
  for (const auto& document : table.documents) {
    auto read = read_audio_of(*document, sources, options, problems);
    if (!read) return fail(read.error());
    bank.files = std::move(*read);
    for (const auto& [name, file] : bank.files) clips.emplace(name, file.info);
  }
  for (const SoundEntry& sound : table.sounds) {
    const auto clip = sound.keys.has_loop_points() ? clips.find(sources.canonical(sound.path)) : clips.end();
    if (clip == clips.end() || clip->second.frames == 0 ||
        sound.keys.loop_end.value_or(HUGE_VAL) <= sound.keys.loop_start)
      continue;
    if (const auto loop = loop_region(sound.keys, clip->second, {}); !loop)
      problems.add(sound.place.describe(), loop.error().message);
  }
  if (const auto checked = problems.result(); !checked) return fail(checked.error());
  bank.document = std::move(table.documents.back());
  return bank;
}

Result<> proofread_bank(std::string_view bank, const PackOptions& options) {
  return proofread(bank, *native_file_system(), options).map([](const ProofreadBank&) {});
}

}  // namespace sori
