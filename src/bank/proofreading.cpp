#include "bank/proofreading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bank/bank_reader.hpp"
#include "bank/routing_keys.hpp"
#include "codec/text.hpp"
#include "sori/decoder.hpp"
#include "sori/pack.hpp"

namespace sori {
namespace {

constexpr std::size_t kProofreadPiece = 1 << 16;

// Going through the bytes in order is also what tests a pack's checksum.
Result<std::size_t> hash_of(Reader& file) {
  std::size_t hash = 0;
  std::string piece(std::min<std::uint64_t>(kProofreadPiece, file.size()), '\0');
  for (std::uint64_t offset = 0; offset < file.size(); offset += piece.size()) {
    const auto count = file.read(offset, std::as_writable_bytes(std::span(piece)));
    if (!count) return fail(count.error());
    hash = hash * 31 + std::hash<std::string_view>()({piece.data(), *count});
  }
  return hash;
}

Result<> read_through(FileSystem& files, const std::string& path, ProofreadBank::File& file,
                      const std::function<bool()>& go_on) {
  auto reader = files.open(path);
  const auto hash = reader.and_then([](const auto& opened) { return hash_of(*opened); });
  if (!hash) return fail(excerpt(path) + ": " + hash.error().message);
  const auto decoder = open_decoder(std::move(*reader), path);
  if (!decoder) return fail(decoder.error());
  const AudioInfo& info = (*decoder)->info();
  file.hash = *hash;
  file.format = info.format;
  std::vector<float> samples(std::clamp<Frame>(info.frames, 1, kProofreadPiece) * info.channels);
  for (std::size_t count = samples.size(); count == samples.size() && go_on();) {
    const auto frames = (*decoder)->read(samples);
    if (!frames) return fail(frames.error());
    count = *frames * info.channels;
    for (std::size_t i = 0; i < count; ++i) file.peak = std::max(file.peak, std::abs(samples[i]));
  }
  return {};
}

// Windows and macOS open a name in any letter case, and give the true one as canonical.
std::optional<std::string_view> other_letter_case(std::string_view written, std::string_view canonical) {
  while (written.starts_with("./") || written.starts_with("../")) written.remove_prefix(written.find('/') + 1);
  const std::string_view real = canonical.substr(canonical.size() - std::min(written.size(), canonical.size()));
  if (real == written || codec::upper_case(real) != codec::upper_case(written)) return {};
  return real;
}

}  // namespace

Result<ProofreadBank> proofread(std::string_view path, FileSystem& files, std::span<const std::string> own_buses,
                                const std::function<bool(double)>& go_on) {
  BankTable table;
  Problems problems;
  SourceFiles sources(files, table.documents, problems);
  const JsonValue root = sources.read_json(path);
  const auto is_own = [&](std::string_view bus) { return std::ranges::find(own_buses, bus) != own_buses.end(); };
  BankReader(table, sources, is_own).read({&root, 1});
  check_for_cycles(table, problems);
  if (!root) return fail(problems.result().error());

  ProofreadBank bank{std::move(table.documents.front())};
  const std::vector<std::uint32_t> names = std::exchange(bank.document->file_names, {});
  const std::string folder = bank.document->path.substr(0, bank.document->path.rfind('/') + 1);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const JsonValue name({bank.document.get(), names[i]}, problems);
    const auto found = SourceFiles::resolve(name.text().value_or(""), name);
    const std::optional<std::string> file = found ? sources.found_as(*found) : std::nullopt;
    if (!file) continue;
    std::string canonical = sources.canonical(*file);
    const auto entry = bank.files.try_emplace(canonical).first;
    entry->second.nodes.push_back(names[i]);
    std::ranges::replace(canonical, '\\', '/');
    const std::string_view written = std::string_view(*file).substr(file->starts_with(folder) ? folder.size() : 0);
    if (const auto real = other_letter_case(written, canonical)) {
      name.problem(fmt::format("the letter case differs, which fails on Linux (did you mean {}?)", quote(*real)));
    }
    if (entry->second.nodes.size() > 1) continue;
    const auto goes_on = [&] { return !go_on || go_on(static_cast<double>(i) / static_cast<double>(names.size())); };
    if (const auto read = read_through(sources.files(), *file, entry->second, goes_on); !read) {
      name.problem(read.error().message);
    }
    if (!goes_on()) return fail(fmt::format("{}: interrupted", path));
  }
  if (const auto checked = problems.result(); !checked) return fail(checked.error());
  return bank;
}

Result<> proofread_bank(std::string_view bank) {
  return proofread(bank, *native_file_system()).map([](const ProofreadBank&) {});
}

}  // namespace sori
