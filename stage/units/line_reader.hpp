#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sori/result.hpp"
#include "stage/units/comment.hpp"

namespace sori::stage {

inline constexpr int kFormatVersion = 1;
inline constexpr std::size_t kMaxLineBytes = 4096;

/// Reads the words and lines that `.usp`, `.ani`, `.unit` and `.looks` files are made of, and their optional version
/// line.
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
  /// Those of this line, once its values have been read.
  Comment take_comment();
  /// Those that were not taken, once every line has been read.
  const Comments& comments() const { return comments_; }

  /// Refuses a key that an earlier line had. The line's comments are kept under it.
  void only_once(std::string_view key);
  void refuse(std::string_view cause) { refuse_at(line_, cause); }
  void refuse_at(int line, std::string_view cause);

  template <class Content>
  Result<Content> finish(Content content) {
    if (error_) return fail(*error_);
    return content;
  }

 private:
  void cut_line();
  void keep(const std::string& key, Comment comment);
  std::string_view peek() const;
  std::string_view word(std::string_view what);

  std::string_view text_;
  std::string path_;
  std::string_view unread_;
  int line_ = 0;
  bool past_version_ = false;
  std::map<std::string, int> keys_;
  /// This line's, if it has one.
  std::string key_;
  std::string above_;
  Comments comments_;
  std::optional<Error> error_;
};

}  // namespace sori::stage
