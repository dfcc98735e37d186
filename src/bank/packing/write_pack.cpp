// write_pack: a bank, rewritten to name the files beside it, and those files.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <unordered_set>

#include "bank/json/text.hpp"
#include "bank/packing/proofreading.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "codec/files/file_hash.hpp"
#include "codec/read_all.hpp"
#include "sori/decoder.hpp"
#include "sori/encoder.hpp"
#include "sori/pack.hpp"

namespace sori {
namespace {

// Encoded audio waits here, beside the output, where there has to be room for it anyway.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::filesystem::path& out)
      : path_(out.parent_path() / fmt::format(".sori-{:08x}.part", std::random_device()())) {}
  ~ScratchFolder() { std::filesystem::remove_all(path_, ignored_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  /// If the folder cannot be made, writing the file says why.
  std::string new_file(std::string_view extension) {
    std::filesystem::create_directory(path_, ignored_);
    return utf8_of(path_ / fmt::format("{}{}", ++files_, extension));
  }

 private:
  std::filesystem::path path_;
  std::error_code ignored_;
  int files_ = 0;
};

// Files keep their places under the bank's folder. Names differ in more than letter case, so the pack unzips anywhere.
class EntryNames {
 public:
  explicit EntryNames(const std::string& bank) : folder_(native_path(bank).parent_path()) {}

  std::string add(const std::string& file, std::string_view new_extension) {
    std::filesystem::path name = native_path(file).lexically_relative(folder_);
    if (name.empty() || *name.begin() == "..") name = "outside" / native_path(file).filename();
    const std::string extension = new_extension.empty() ? utf8_of(name.extension()) : std::string(new_extension);
    std::string stem = printable(utf8_of(name.replace_extension()));
    std::ranges::replace_if(
        stem, [](char c) { return c == '\\' || c == ':'; }, '_');
    std::string unique = stem + extension;
    while (!taken_.insert(upper_case(unique)).second) unique = fmt::format("{}-{}{}", stem, ++clashes_, extension);
    return unique;
  }

 private:
  std::filesystem::path folder_;
  std::unordered_set<std::string> taken_{upper_case(kPackedBank)};
  int clashes_ = 1;
};

// An effect's file shapes every sound that passes through it, so it stays exact.
bool is_named_by_an_effect(const JsonDocument& bank, std::uint32_t node) {
  while (bank.nodes[node].parent != 0) node = bank.nodes[node].parent;
  return bank.view(bank.nodes[node].key) == "buses";
}

// Encoding a lossy file again only loses more, a module would grow, and FLAC would clip what is above full scale.
bool gains_by_encoding(const JsonDocument& bank, const ProofreadBank::File& file, PackEncoding encoding) {
  const std::string& format = file.info.format;
  if (encoding == PackEncoding::kKeep) return false;
  if (format == "vorbis" || format == "opus" || format == "mp3" || format == "module") return false;
  if (encoding == PackEncoding::kFlac && (format == "flac" || file.peak > 1)) return false;
  return std::ranges::none_of(file.nodes, [&](std::uint32_t node) { return is_named_by_an_effect(bank, node); });
}

Result<> encode_for_pack(FileSystem& files, const std::string& from, const std::string& to,
                         const std::function<bool()>& go_on) {
  const auto decoder = files.open(from).and_then([&](auto reader) { return open_decoder(std::move(reader), from); });
  if (!decoder) return fail(decoder.error());
  const auto encoder = open_encoder(to, (*decoder)->info());
  if (!encoder) return fail(encoder.error());
  const auto encode = [&](std::span<const float> samples) {
    return go_on() ? (*encoder)->write(samples) : fail("interrupted");
  };
  return read_all(**decoder, encode).and_then([&] { return (*encoder)->finish(); });
}

}  // namespace

Result<PackSummary> write_pack(std::string_view bank_path, std::string_view out, const PackOptions& options) {
  const auto stage = [&](double from, double to) {
    return [&options, from, to](double done) { return !options.go_on || options.go_on(from + done * (to - from)); };
  };
  const auto failure = [&](std::string_view cause) { return fail(fmt::format("{}: {}", out, cause)); };
  const double read_share = options.encoding == PackEncoding::kKeep ? 0.9 : 0.2;
  PackFiles files(native_file_system());
  PackOptions reading = options;
  reading.go_on = stage(0, read_share);
  const auto bank = proofread(bank_path, files, reading);
  if (!bank) return fail(bank.error());
  const JsonDocument& document = *bank->document;
  const std::string target = files.canonical(out);
  if (target == files.canonical(document.path) || bank->files.contains(target)) {
    return failure("it is one of the files to be packed; choose another name");
  }
  if (bank->files.size() >= kMaxPackEntries)
    return failure(fmt::format("a pack holds {} files at most", kMaxPackEntries));

  ScratchFolder scratch(native_path(target));
  const auto bank_folder = native_path(document.path).parent_path();
  EntryNames names(files.canonical(utf8_of(bank_folder / kPackedBank)));
  PackSummary summary;
  std::vector<ArchiveEntry> entries(1);
  std::map<std::uint32_t, std::string> new_names;
  auto hash = static_cast<std::uint64_t>(options.encoding);
  for (const auto& [path, file] : bank->files) {
    const double done = static_cast<double>(summary.audio_files++) / static_cast<double>(bank->files.size());
    std::string source = path;
    std::string_view extension;
    if (gains_by_encoding(document, file, options.encoding)) {
      extension = options.encoding == PackEncoding::kFlac ? ".flac" : ".ogg";
      source = scratch.new_file(extension);
      const auto encoded = encode_for_pack(files, path, source, [&] { return stage(read_share, 0.9)(done); });
      if (!encoded) return failure(fmt::format("{} was not encoded: {}", path, encoded.error().message));
      ++summary.encoded;
    }
    const auto reader = files.open(source);
    if (!reader) return failure(source + ": " + reader.error().message);
    entries.push_back({names.add(path, extension), (*reader)->size(), [&files, source] { return files.open(source); }});
    for (const std::uint32_t node : file.nodes) new_names[node] = entries.back().name;
    hash = hash * 31 + file.hash;
  }

  const std::string text = json_text(document, new_names);
  const auto open_text = [&] { return memory_reader(std::as_bytes(std::span(text))); };
  entries.front() = {std::string(kPackedBank), text.size(), open_text, true};
  const std::string comment = fmt::format("Sori pack {:016x}", hash * 31 + *hash_of(*open_text()));
  if (const auto written = write_archive(target, entries, comment, stage(0.9, 1)); !written) {
    return failure(written.error().message);
  }
  return summary;
}

}  // namespace sori
