#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "stage/editors/document.hpp"

namespace sori::stage {

/// New, open, save and leave, with the questions that keep each from losing work. It draws nothing: at most one
/// question is open at a time, the topmost of error(), replacing(), picking() and asks_to_save().
class FileFlow {
 public:
  using Then = std::function<void()>;

  /// A request for a path. It stays open if `use` fails, so that another can be tried.
  struct Pick {
    std::string title;
    /// Of the files to list. When saving, the first is added to a name that has none.
    std::vector<std::string> extensions;
    /// A file in the folder to start in. Empty means the working folder.
    std::string start;
    std::function<Result<>(const std::string& path)> use;
    /// Makes it a request to save: the files that using the path would replace.
    std::function<std::vector<std::string>(const std::string& path)> would_replace;
    Then then;
  };

  /// Nothing is ever written in `installed_folder`.
  FileFlow(Document& document, std::string installed_folder)
      : document_(document), installed_folder_(std::move(installed_folder)) {}

  void start_new();
  void open();
  void save(Then then = {});
  void save_as(Then then = {});
  /// Goes on at once if nothing is unsaved, and otherwise once the user has saved or discarded it.
  void when_safe(Then then);
  void pick(Pick request);
  void report(const Result<>& outcome);

  const std::optional<std::string>& error() const { return error_; }
  const std::vector<std::string>& replacing() const { return replacing_; }
  const Pick* picking() const { return picking_ ? &*picking_ : nullptr; }
  bool asks_to_save() const { return static_cast<bool>(when_safe_); }
  bool is_asking() const { return error_ || !replacing_.empty() || picking_ || asks_to_save(); }

  /// The answers. cancel() closes the topmost question, whichever it is.
  void answer_save();
  void answer_discard();
  void answer_path(const std::string& path);
  void answer_replace();
  void cancel();

  bool is_installed(const std::string& path) const;
  /// Where to offer to save a file: at `path` if the user may write there, and otherwise in the working folder.
  std::string suggestion(const std::string& path, const std::string& extension) const;

 private:
  Pick saving(Then then);
  void attempt(const Pick& request, const std::string& path);
  void complete(const Pick& request, const std::string& path);

  Document& document_;
  std::string installed_folder_;
  std::optional<std::string> error_;
  std::vector<std::string> replacing_;
  Then replace_;
  std::optional<Pick> picking_;
  Then when_safe_;
};

}  // namespace sori::stage
