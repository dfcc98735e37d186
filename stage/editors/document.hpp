#pragma once

#include <string>
#include <vector>

#include "sori/result.hpp"
#include "stage/editors/history.hpp"

namespace sori::stage {

/// What an editor has open, as the parts that both editors share see it. Paths are absolute.
class Document {
 public:
  virtual ~Document() = default;

  /// Such as ".usp".
  virtual std::string extension() const = 0;
  /// Empty until it has been opened or saved.
  const std::string& path() const { return path_; }

  virtual void clear() = 0;
  /// A failure leaves the document as it was.
  virtual Result<> open(const std::string& path) = 0;
  virtual Result<> save(const std::string& path) = 0;
  /// The files that save(target) would write, and that hold something other than what this document last saw there.
  virtual std::vector<std::string> would_replace(const std::string& target) const = 0;

  virtual bool unsaved() const = 0;
  virtual void end_step() = 0;
  virtual bool can_undo() const = 0;
  virtual bool can_redo() const = 0;
  virtual void undo() = 0;
  virtual void redo() = 0;

 protected:
  void set_path(std::string path) { path_ = std::move(path); }

 private:
  std::string path_;
};

template <class Content>
class DocumentOf : public Document {
 public:
  Content& content() { return history_.now(); }
  const Content& content() const { return history_.now(); }

  /// Counts how often another document has taken this one's place.
  int edition() const { return edition_; }

  void clear() override { start({}, ""); }
  bool unsaved() const override { return history_.unsaved(); }
  void end_step() override { history_.end_step(); }
  bool can_undo() const override { return history_.can_undo(); }
  bool can_redo() const override { return history_.can_redo(); }
  void undo() override { history_.undo(); }
  void redo() override { history_.redo(); }

 protected:
  History<Content>& history() { return history_; }

  void start(Content content, const std::string& path) {
    history_ = History<Content>(std::move(content));
    set_path(path);
    ++edition_;
  }

  void mark_saved(const std::string& path) {
    history_.mark_saved();
    set_path(path);
  }

 private:
  History<Content> history_;
  int edition_ = 0;
};

}  // namespace sori::stage
