#include "stage/units/line_reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "stage/units/paths.hpp"
#include "stage/units/text_file.hpp"

namespace sori::stage {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

/// A comment after a name or a path needs a blank on each side of its #, so that "take #2.wav" stays whole.
std::size_t comment_in(std::string_view value) {
  for (std::size_t at = value.find('#', 1); at != std::string_view::npos; at = value.find('#', at + 1)) {
    const auto is_blank = [&](std::size_t i) { return i == value.size() || value[i] == ' ' || value[i] == '\t'; };
    if (is_blank(at - 1) && is_blank(at + 1)) return at;
  }
  return value.size();
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return fmt::format("\"{}{}\"", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

/// For the slips that are hard to see in the value itself.
std::string_view spelling_hint(std::string_view word) {
  if (word.find_first_of(",;") != std::string_view::npos)
    return " (put spaces between values, and a point in decimals)";
  if (std::ranges::any_of(word, [](unsigned char c) { return c > 127; })) {
    return " (it has a character that is not ASCII, such as a special space or dash)";
  }
  return "";
}

}  // namespace

LineReader::LineReader(std::string_view text, std::string path) : text_(text), path_(std::move(path)) {
  if (text_.size() > kMaxTextBytes) {
    error_ = Error{fmt::format("{}: the file is over the limit of {} bytes", path_, kMaxTextBytes)};
  }
  if (text_.starts_with(kByteOrderMark)) text_.remove_prefix(kByteOrderMark.size());
}

void LineReader::cut_line() {
  const std::size_t end = std::min(text_.find_first_of("\r\n"), text_.size());
  unread_ = without_blanks(text_.substr(0, end));
  text_.remove_prefix(std::min(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1), text_.size()));
  ++line_;
  if (std::ranges::any_of(unread_, [](unsigned char c) { return c < ' ' && c != '\t'; })) {
    refuse("this is not plain text; save the file as UTF-8");
  }
  if (unread_.size() > kMaxLineBytes) refuse(fmt::format("the line is over the limit of {} bytes", kMaxLineBytes));
}

bool LineReader::next_line() {
  while (!error_) {
    if (has_more()) refuse(fmt::format("{} is more than this line takes", excerpt(unread_)));
    if (!key_.empty()) keep(std::exchange(key_, {}), take_comment());
    if (!unread_.empty()) above_.append(std::exchange(unread_, {})) += '\n';
    if (error_ || text_.empty()) break;
    cut_line();
    if (!has_more()) continue;
    if (std::exchange(past_version_, true)) return true;
    keep(kTopOfFile, {.above = std::exchange(above_, {})});
    if (!accept("version")) return true;
    only_once("version");
    if (const int version = whole_number("the version", 1, 1'000'000); version > kFormatVersion) {
      refuse(fmt::format("the file is of version {}, and this program reads up to {}", version, kFormatVersion));
    }
  }
  keep(kEndOfFile, take_comment());
  return false;
}

void LineReader::keep(const std::string& key, Comment comment) {
  if (comment != Comment()) comments_[key] = std::move(comment);
}

bool LineReader::has_more() const { return !unread_.empty() && unread_.front() != '#'; }

std::string_view LineReader::peek() const { return unread_.substr(0, unread_.find_first_of(" \t#")); }

std::string_view LineReader::word(std::string_view what) {
  if (!has_more()) refuse(fmt::format("{} is missing", what));
  const std::string_view found = peek();
  unread_ = without_blanks(unread_.substr(found.size()));
  return found;
}

bool LineReader::accept(std::string_view wanted) { return same_but_for_case(peek(), wanted) && !word(wanted).empty(); }

std::size_t LineReader::choice(std::string_view what, std::span<const std::string_view> names) {
  const std::string_view found = word(what);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (same_but_for_case(found, names[i])) return i;
  }
  refuse(fmt::format("{} must be {} or {}, not {}{}", what, fmt::join(names.first(names.size() - 1), ", "),
                     names.back(), excerpt(found), spelling_hint(found)));
  return 0;
}

bool LineReader::yes_or_no(std::string_view what) {
  static constexpr std::array<std::string_view, 4> kAnswers{"yes", "no", "true", "false"};
  return choice(what, kAnswers) % 2 == 0;
}

float LineReader::number(std::string_view what, float low, float high) {
  const std::string_view found = word(what);
  const std::string_view digits = found.substr(found.starts_with('+') && !found.starts_with("+-") ? 1 : 0);
  float value = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (problem == std::errc::invalid_argument || end != digits.data() + digits.size()) {
    refuse(fmt::format("{} must be a number, not {}{}", what, excerpt(found), spelling_hint(found)));
  } else if (problem != std::errc() || std::isnan(value) || value < low || value > high) {
    refuse(fmt::format("{} must be from {} to {}, not {}", what, low, high, excerpt(found)));
  }
  return error_ ? low : value;
}

int LineReader::whole_number(std::string_view what, int low, int high) {
  const float value = number(what, static_cast<float>(low), static_cast<float>(high));
  if (value != std::floor(value)) refuse(fmt::format("{} must be a whole number, not {}", what, value));
  return static_cast<int>(value);
}

std::string LineReader::rest(std::string_view what) {
  if (!has_more()) unread_ = {};
  std::string value;
  std::size_t end = 0;
  if (unread_.starts_with('"')) {
    // Within quotes, two quotes stand for one.
    for (end = 1; end < unread_.size() && (unread_[end] != '"' || unread_.substr(end).starts_with("\"\"")); ++end) {
      value += unread_[end];
      if (unread_[end] == '"') ++end;
    }
    if (end++ == unread_.size()) refuse(fmt::format("{} has no closing quote", what));
  } else {
    end = comment_in(unread_);
    value = without_blanks(unread_.substr(0, end));
  }
  if (value.empty()) refuse(fmt::format("{} is missing", what));
  if (error_) return {};
  unread_ = without_blanks(unread_.substr(end));
  return value;
}

std::string LineReader::file(std::string_view what) {
  const std::string typed = rest(what);
  if (error_) return {};
  const Result<std::string> found = find_file(typed, path_);
  if (!found) refuse(fmt::format("cannot open {} \"{}\": {}", what, typed, found.error().message));
  return found.value_or("");
}

Comment LineReader::take_comment() {
  Comment comment{.above = std::exchange(above_, {})};
  if (unread_.starts_with('#')) comment.beside = without_blanks(std::exchange(unread_, {}).substr(1));
  return comment;
}

void LineReader::only_once(std::string_view key) {
  key_ = key;
  const auto [first, is_new] = keys_.emplace(key, line_);
  if (!is_new) refuse(fmt::format("\"{}\" was given already, on line {}", key, first->second));
}

void LineReader::refuse_at(int line, std::string_view cause) {
  if (!error_) error_ = Error{fmt::format("{}:{}: {}", path_, std::max(line, 1), cause)};
  unread_ = {};
}

}  // namespace sori::stage
