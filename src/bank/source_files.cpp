#include "bank/source_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.hpp"
#include "codec/bytes.hpp"

namespace sori {
namespace {

Result<std::string> read_json_text(FileSystem& files, std::string_view path) {
  const auto reader = files.open(path);
  if (!reader) return fail(reader.error());
  const std::uint64_t size = (*reader)->size();
  if (size > kMaxJsonBytes) return fail(fmt::format("it is larger than the limit of {} MB", kMaxJsonBytes >> 20));
  return codec::read_bytes(**reader, 0, size);
}

}  // namespace

JsonValue SourceFiles::read_json(std::string_view path, JsonValue named_by) {
  std::string in_pack;
  if (const auto file = files_.open(path); file && files_.name_start(path) == 0 && is_pack(**file)) {
    path = in_pack = fmt::format("{}{}{}", path, kPackSeparator, kPackedBank);
  }
  const auto text = read_json_text(files_, path);
  if (!text) {
    problems_.add(named_by ? named_by.place().describe() + ": " + excerpt(path) : path,
                  text.error().message + (in_pack.empty() ? hints_.hint(std::string(path), problems_) : ""));
    return {};
  }
  auto document = parse_json(path, *text, problems_);
  if (!document) return {};
  document->name_in_pack = files_.name_start(path);
  document->seed = seed_;
  return {JsonPlace{documents_.emplace_back(std::move(document)).get(), 0}, problems_};
}

void SourceFiles::set_seed(std::uint64_t seed) {
  seed_ = seed;
  for (const auto& document : documents_) document->seed = seed;
}

std::optional<std::string> SourceFiles::resolve(std::string_view name, JsonValue where) {
  // In JSON, "sfx\tick.wav" holds a tab.
  if (std::ranges::any_of(name, [](unsigned char c) { return c < 0x20; })) {
    where.problem(quote(name) + R"( has a control character; write a backslash as \\, or use /)");
    return {};
  }
  std::string path(name);
  std::ranges::replace(path, '\\', '/');
  const bool is_absolute = path.starts_with('/') || (path.size() > 2 && path.compare(1, 2, ":/") == 0);
  const JsonDocument& document = *where.place().document;
  if (!is_absolute) path.insert(0, folder_of(document.path));
  if (document.name_in_pack > 0 && (is_absolute || !name_in_pack(path.substr(document.name_in_pack)))) {
    where.problem(quote(name) + " leads out of the pack");
    return {};
  }
  document.file_names.push_back(where.place().node);
  return path;
}

std::optional<std::string> SourceFiles::read_path(JsonValue name) {
  const auto text = name.text();
  auto path = text ? resolve(*text, name) : std::nullopt;
  if (!path) return {};
  if (const Result<>& found = check(*path); !found) name.problem(found.error().message);
  return path;
}

std::optional<std::string> SourceFiles::found_as(const std::string& path) {
  if (check(path)) return path;
  if (by_stem_.empty()) {
    for (const auto& [file, outcome] : checked_) {
      if (outcome) by_stem_.emplace(file.substr(0, file.rfind('.')), file);
    }
  }
  const auto found = by_stem_.find(path);
  return found != by_stem_.end() ? std::optional(found->second) : std::nullopt;
}

const Result<>& SourceFiles::check(const std::string& path) {
  const auto [entry, is_new] = checked_.try_emplace(path);
  if (is_new) {
    if (const Result<> found = files_.check(path); !found) {
      entry->second = fail(fmt::format("{}: {}{}", excerpt(path), found.error().message,
                                       files_.name_start(path) == 0 ? hints_.hint(path, problems_) : ""));
    }
  }
  return entry->second;
}

}  // namespace sori
