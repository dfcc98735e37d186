#include "bank/json/mending.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bank/json/text.hpp"
#include "bank/problems.hpp"
#include "base/text.hpp"

namespace sori {
namespace {

constexpr std::string_view kJsonSpace = " \t\r\n";

// The first place from `at` on that is neither space nor a comment.
std::size_t skip_json_space(std::string_view text, std::size_t at) {
  while ((at = text.find_first_not_of(kJsonSpace, at)) != std::string_view::npos) {
    const std::string_view start = text.substr(at, 2);
    if (start != "//" && start != "/*") return at;
    const std::string_view close = start == "//" ? "\n" : "*/";
    at = std::min(text.find(close, at + 2), text.size()) + close.size();
  }
  return text.size();
}

// What stands where a key or a value should, such as True, .5, step.wav or 'step'.
SyntaxSlip explain_bare_word(std::string_view text, std::size_t start) {
  const bool is_quoted = text[start] == '\'';
  const std::size_t stop =
      std::min(text.find_first_of(is_quoted ? "'\r\n" : " \t\r\n,:{}[]\"", start + 1), text.size());
  const std::string_view word = text.substr(start, stop - start + (is_quoted && text.substr(stop, 1) == "'" ? 1 : 0));
  const auto slip = [&](std::string cause, std::string meant) {
    return SyntaxSlip{std::move(cause), JsonMend{start, word.size(), std::move(meant)}};
  };
  if (is_quoted && word.size() > 1 && word.ends_with('\'')) {
    return slip(fmt::format("write {} in straight double quotes", excerpt(word)),
                json_string(word.substr(1, word.size() - 2)));
  }
  if (text.substr(skip_json_space(text, stop), 1) == ":" && static_cast<unsigned char>(word[0]) < 0x80)
    return slip(fmt::format("write the key {} in double quotes", excerpt(word)), json_string(word));
  if (const std::string upper = upper_case(word); upper == "TRUE" || upper == "FALSE") {
    const char* const meant = upper == "TRUE" ? "true" : "false";
    return slip(fmt::format("write {}, not {}", meant, word), meant);
  }
  if (const std::size_t point = word.starts_with('-') ? 1 : 0;
      word.size() > point + 1 && word[point] == '.' &&
      word.find_first_not_of("0123456789", point + 1) == std::string_view::npos) {
    const std::string meant = std::string(word).insert(point, "0");
    return slip(fmt::format("write {}, not {}", excerpt(meant), excerpt(word)), meant);
  }
  return {
      fmt::format("expected a finite number, true, false, or text in straight double quotes, not {}", excerpt(word))};
}

}  // namespace

SyntaxSlip explain_syntax(std::string_view complaint, std::string_view text, std::size_t bytes_read, std::size_t good) {
  // The rest of the complaint echoes raw input, which may be long and need not be text.
  const std::size_t echo = complaint.find("; last read");
  const std::string_view wanted = complaint.substr(std::min(complaint.rfind("; expected"), complaint.size()));
  complaint = complaint.substr(0, echo);
  const auto says = [&](std::string_view words) { return complaint.find(words) != std::string_view::npos; };
  if (says("number overflow")) return {"this number is too large"};
  if (says("ill-formed UTF-8")) return {"this text is not UTF-8; save the file as UTF-8"};
  if (says("after backslash") || says("must be followed by 4 hex")) {
    return {R"(write a backslash as \\, or use /)", JsonMend{text.rfind('\\', bytes_read - 1), 1, "/"}};
  }
  if (says("control character U+000A") || says("control character U+000D")) return {"a closing \" is missing"};
  if (wanted == "; expected end of input") return {"there is more text after the end of the JSON"};
  if (says("unexpected end of input")) return {"the file ends before the JSON is complete"};

  // What the parser stopped at, and the comma or colon before that if there is one.
  const std::size_t separator = skip_json_space(text, good);
  const bool is_separated = separator < text.size() && (text[separator] == ',' || text[separator] == ':');
  const std::size_t token = is_separated ? skip_json_space(text, separator + 1) : separator;
  if (token < text.size()) {
    const bool closes = text[token] == ']' || text[token] == '}';
    if (closes && is_separated && text[separator] == ',')
      return {"remove the comma after the last item", JsonMend{separator, 1, " "}};
    const bool starts_an_item = says("unexpected string") || says("unexpected '{'") || says("unexpected '['") ||
                                (says("unexpected number") && token > good && wanted.ends_with("']'"));
    const bool after_an_item = wanted.ends_with("'}'") || wanted.ends_with("']'");
    if (starts_an_item && after_an_item && !is_separated)
      return {"a comma is missing before this", JsonMend{token, 0, ","}};
    if (says("invalid literal") || says("invalid number")) return explain_bare_word(text, token);
  }
  const std::size_t dash = complaint.find(" - ");
  return {excerpt(dash == std::string_view::npos ? complaint : complaint.substr(dash + 3))};
}

}  // namespace sori
