#include "bank/json/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "bank/json/mending.hpp"

namespace sori {
namespace {

// nlohmann tells a SAX handler no positions, so the input iterator leaves word of how far it has been read.
struct TellingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return text[offset]; }
  TellingIterator& operator++() {
    *bytes_read = ++offset;
    return *this;
  }
  bool operator==(const TellingIterator& other) const { return offset == other.offset; }

  const char* text;
  std::size_t offset;
  std::size_t* bytes_read;
};

// Each slip that is mended costs another reading of the file, so a large one gets fewer.
constexpr std::size_t kMostJsonMends = 100;
constexpr std::size_t kMostJsonBytesReread = 16 << 20;

class JsonBuilder {
 public:
  /// Where the reading stopped, and why.
  struct Refusal {
    std::uint32_t line;
    std::ptrdiff_t column;
    SyntaxSlip slip;
  };

  JsonBuilder(std::string_view text, JsonDocument& document) : text_(text), document_(document) {}

  std::optional<Refusal> refusal;
  /// Each key that is repeated, and its earlier twin.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> repeats;

  bool parse() {
    return nlohmann::json::sax_parse(TellingIterator{text_.data(), 0, &bytes_read_},
                                     TellingIterator{text_.data(), text_.size(), &bytes_read_}, this,
                                     nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add({.type = JsonType::kBoolean, .whole = value}); }
  bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_unsigned(std::uint64_t value) {
    return add({.type = JsonType::kNumber, .is_whole = true, .number = static_cast<double>(value), .whole = value});
  }
  bool number_float(double value, const std::string&) { return add({.type = JsonType::kNumber, .number = value}); }
  bool string(std::string& value) { return add({.type = JsonType::kText, .text = keep(value)}); }
  bool binary(nlohmann::json::binary_t&) { return false; }
  bool key(std::string& name) {
    key_ = keep(name);
    good_ = bytes_read_;
    return true;
  }
  bool start_array(std::size_t) { return open(JsonType::kList); }
  bool start_object(std::size_t) { return open(JsonType::kObject); }
  bool end_array() { return close(); }
  bool end_object() {
    const std::uint32_t object = open_.back().node;
    close();
    find_repeated_keys(object);
    return true;
  }
  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
    return refuse(explain_syntax(error.what(), text_, bytes_read_, good_));
  }

 private:
  struct OpenValue {
    std::uint32_t node;
    std::uint32_t children;
  };

  // The last byte read is left out, because the parser finds the end of a number by reading one too far.
  std::uint32_t line() {
    for (; counted_ + 1 < bytes_read_; ++counted_) {
      if (text_[counted_] == '\n') {
        ++line_;
        line_start_ = counted_ + 1;
      }
    }
    return line_;
  }

  bool refuse(SyntaxSlip slip) {
    const std::uint32_t at_line = line();
    const std::string_view start = text_.substr(line_start_, bytes_read_ - line_start_);
    const auto column = std::ranges::count_if(start, [](char c) { return (c & 0xC0) != 0x80; });
    refusal = {at_line, column, std::move(slip)};
    return false;
  }

  JsonDocument::Piece keep(std::string_view text) {
    const auto start = static_cast<std::uint32_t>(document_.strings.size());
    document_.strings += text;
    return {start, static_cast<std::uint32_t>(text.size())};
  }

  bool add(JsonDocument::Node node) {
    if (document_.nodes.size() == kMaxJsonValues) {
      return refuse({fmt::format("the file has more than the limit of {} values", kMaxJsonValues)});
    }
    const bool read_too_far =
        node.type == JsonType::kNumber && (text_[bytes_read_ - 1] < '0' || text_[bytes_read_ - 1] > '9');
    good_ = bytes_read_ - (read_too_far ? 1 : 0);
    node.line = line();
    node.end = static_cast<std::uint32_t>(document_.nodes.size() + 1);
    node.key = std::exchange(key_, {});
    if (!open_.empty()) {
      node.parent = open_.back().node;
      node.ordinal = open_.back().children++;
    }
    document_.nodes.push_back(node);
    return true;
  }

  bool open(JsonType type) {
    if (open_.size() == kMaxJsonDepth) {
      return refuse({fmt::format("values are nested deeper than the limit of {}", kMaxJsonDepth)});
    }
    if (!add({.type = type})) return false;
    open_.push_back({static_cast<std::uint32_t>(document_.nodes.size() - 1), 0});
    return true;
  }

  bool close() {
    document_.nodes[open_.back().node].end = static_cast<std::uint32_t>(document_.nodes.size());
    open_.pop_back();
    good_ = bytes_read_;
    return true;
  }

  void find_repeated_keys(std::uint32_t object) {
    const auto& nodes = document_.nodes;
    keys_.clear();
    for (std::uint32_t i = object + 1; i < nodes[object].end; i = nodes[i].end) {
      keys_.emplace_back(document_.view(nodes[i].key), i);
    }
    std::ranges::sort(keys_);
    for (std::size_t i = 1; i < keys_.size(); ++i) {
      if (keys_[i].first == keys_[i - 1].first) repeats.emplace_back(keys_[i].second, keys_[i - 1].second);
    }
  }

  std::string_view text_;
  JsonDocument& document_;
  std::size_t bytes_read_ = 0;
  // The end of the last key, value or bracket.
  std::size_t good_ = 0;
  std::size_t counted_ = 0;
  std::size_t line_start_ = 0;
  std::uint32_t line_ = 1;
  JsonDocument::Piece key_;
  std::vector<OpenValue> open_;
  std::vector<std::pair<std::string_view, std::uint32_t>> keys_;
};

}  // namespace

std::string JsonDocument::place(std::uint32_t node) const {
  std::string keys;
  for (std::uint32_t i = node; i != 0; i = nodes[i].parent) {
    const bool in_list = nodes[nodes[i].parent].type == JsonType::kList;
    keys.insert(0, in_list ? fmt::format("[{}]", nodes[i].ordinal) : fmt::format(".{}", excerpt(view(nodes[i].key))));
  }
  if (keys.starts_with('.')) keys.erase(0, 1);
  return fmt::format("{}:{}{}{}", path, nodes[node].line, keys.empty() ? "" : ": ", keys);
}

std::unique_ptr<JsonDocument> parse_json(std::string_view path, std::string_view text, Problems& problems) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    problems.add(path, "the file is empty");
    return nullptr;
  }
  // The parser would take a zero byte for the end of the file.
  if (text.find('\0') != std::string_view::npos) {
    problems.add(path, "it is not JSON in UTF-8: it has zero bytes, as UTF-16 and binary files do");
    return nullptr;
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const std::size_t most_mends = std::min(kMostJsonMends, kMostJsonBytesReread / (text.size() + 1));
  std::string mended;
  // How far the mends have moved the rest of their line.
  std::pair<std::uint32_t, std::ptrdiff_t> moved;
  for (std::size_t mends = 0;; ++mends) {
    auto document = std::make_unique<JsonDocument>();
    document->path = path;
    JsonBuilder builder(text, *document);
    if (builder.parse()) {
      for (const auto& [node, twin] : builder.repeats) {
        problems.add(document->place(node),
                     fmt::format("this key is repeated (it is also on line {})", document->nodes[twin].line));
      }
      return document;
    }
    const auto [line, column, slip] = builder.refusal.value_or(JsonBuilder::Refusal{});
    if (moved.first != line) moved = {line, 0};
    problems.add(fmt::format("{}:{}:{}", path, line, column - moved.second), slip.cause);
    if (!slip.mend || mends == most_mends) return nullptr;
    text = mended = std::string(text).replace(slip.mend->start, slip.mend->size, slip.mend->text);
    moved.second += std::ssize(slip.mend->text) - static_cast<std::ptrdiff_t>(slip.mend->size);
  }
}

}  // namespace sori
