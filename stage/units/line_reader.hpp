#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sori/result.hpp"

namespace sori::stage {

inline constexpr int kFormatVersion = 1;
inline constexpr std::size_t kMaxLineBytes = 4096;
inline constexpr std::size_t kMaxComments = 10'000;

/// Reads the words and lines that `.usp`, `.ani` and `.unit` files are made of, and their optional version line.
///
/// It keeps the first error. After that there are no more lines and every value is harmless, so a parser needs no check
/// until finish(). `what` names a value in errors.
class LineReader {
 public:
  LineReader(std::string_view text, std::string path);

  /// Goes to the next line that has more than a comment. Anything unread on the last one is an error.
  bool next_line();
  int line() const { return line_; }
  bool has_more() const;

  /// Takes the next word if it is this one.
  bool accept(std::string_view wanted);
  /// The index of the next word in `names`.
  std::size_t choice(std::string_view what, std::span<const std::string_view> names);
  bool yes_or_no(std::string_view what);
  float number(std::string_view what, float low, float high);
  int whole_number(std::string_view what, int low, int high);
  /// The rest of the line, which may be in quotes.
  std::string rest(std::string_view what);
  /// The same as the absolute path of a file that exists.
  std::string file(std::string_view what);
  /// The comment that ends this line. Those not taken become the content's notes.
  std::string take_comment();

  /// Refuses a key that an earlier line had.
  void only_once(std::string_view key);
  void refuse(std::string_view cause) { refuse_at(line_, cause); }
  void refuse_at(int line, std::string_view cause);

  template <class Content>
  Result<Content> finish(Content content) {
    if (error_) return fail(*error_);
    content.notes = std::move(comments_);
    return content;
  }

 private:
  void cut_line();
  std::string_view peek() const;
  std::string_view word(std::string_view what);

  std::string_view text_;
  std::string path_;
  std::string_view unread_;
  int line_ = 0;
  bool past_version_ = false;
  std::map<std::string, int> keys_;
  std::vector<std::string> comments_;
  std::optional<Error> error_;
};

/// Text as LineReader::rest gives it back: in quotes where it has to be.
std::string as_value(std::string_view text);
std::string comment_lines(const std::vector<std::string>& notes);

}  // namespace sori::stage
