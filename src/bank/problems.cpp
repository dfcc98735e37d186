#include "bank/problems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace sori {
namespace {

constexpr std::size_t kLongestCompared = 64;
constexpr std::size_t kLongestShown = 300;

char fold_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// UTF-8 for combining accents (U+0300 on), Hangul's separate letters (U+1100 on), and kana's voicing marks.
bool has_combining_marks(std::string_view text) {
  return std::ranges::any_of(std::array{"\xCC", "\xE1\x84", "\xE3\x82\x99", "\xE3\x82\x9A"},
                             [&](const char* start) { return text.find(start) != std::string_view::npos; });
}

// Insertions, deletions, replacements and swaps of neighbours each count one. Letter case is free.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<std::size_t, kLongestCompared + 1>, 3> rows{};
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const bool same = fold_letter(a[i - 1]) == fold_letter(b[j - 1]);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
      }
    }
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

void Problems::add(std::string_view place, std::string_view cause) {
  if (++count_ <= kMaxListed) lines_ += fmt::format("{}{}: {}", count_ > 1 ? "\n" : "", place, cause);
}

Result<> Problems::result() const {
  if (count_ == 0) return {};
  if (count_ <= kMaxListed) return fail(lines_);
  return fail(fmt::format("{}\n... and {} more problems", lines_, count_ - kMaxListed));
}

Problems::NearestName::NearestName(std::string_view name)
    : name_(name),
      distance_(std::min<std::size_t>(name.size() / 3, 3) + 1),
      is_decomposed_(has_combining_marks(name)) {}

void Problems::NearestName::offer(std::string_view candidate) {
  const bool is_ascii = std::ranges::all_of(name_, [](unsigned char c) { return c < 0x80; });
  is_decomposed_ = is_decomposed_ || (!is_ascii && has_combining_marks(candidate));
  const auto [shorter, longer] = std::minmax({name_.size(), candidate.size()});
  if (longer > kLongestCompared || longer - shorter >= distance_) return;
  if (const std::size_t distance = edit_distance(name_, candidate); distance < distance_) {
    distance_ = distance;
    best_ = candidate;
  }
}

std::string Problems::NearestName::hint() const {
  std::string nearest = best_.empty() ? std::string() : fmt::format(" (did you mean {}?)", quote(best_));
  if (!is_decomposed_) return nearest;
  return nearest + "; if it looks right, one of the two names has its letters in parts (Unicode NFD): type it again";
}

std::string excerpt(std::string_view text) {
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_a_letter = (byte & 0xC0) == 0x80;
    if (shown.size() >= kLongestShown && !continues_a_letter) return shown + "...";
    if (byte < 0x20 || byte == 0x7F) {
      shown += fmt::format("\\u{:04x}", byte);
    } else {
      shown += c;
    }
  }
  return shown;
}

std::string quote(std::string_view text) { return '"' + excerpt(text) + '"'; }

}  // namespace sori
