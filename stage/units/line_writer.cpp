#include "stage/units/line_writer.hpp"

#include <utility>

#include "stage/units/paths.hpp"

namespace sori::stage {

LineWriter::LineWriter(Comments comments) : comments_(std::move(comments)), text_(take(kTopOfFile).above) {}

Comment LineWriter::take(const std::string& key) {
  const auto found = comments_.extract(key);
  return found ? found.mapped() : Comment();
}

void LineWriter::line(std::string_view text, const Comment& comment) {
  text_.append(comment.above).append(text);
  if (!comment.beside.empty()) text_ += " # " + comment.beside;
  text_ += '\n';
}

void LineWriter::keyed_line(const std::string& key, std::string_view text) { line(text, take(key)); }

std::string LineWriter::finish() {
  for (const auto& [key, comment] : comments_) {
    text_ += comment.above;
    if (!comment.beside.empty()) line("# " + comment.beside);
  }
  return std::move(text_);
}

std::string as_value(std::string_view text) {
  const bool is_keyword = same_but_for_case(text, "bank") || same_but_for_case(text, "volume");
  if (!is_keyword && text.find_first_of(" \t#\"") == std::string_view::npos) return std::string(text);
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace sori::stage
