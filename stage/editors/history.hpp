#pragma once

#include <deque>
#include <utility>

namespace sori::stage {

inline constexpr std::size_t kMaxUndoSteps = 200;

/// A value with undo and redo. Edits go straight to now(), and all those since the last end_step() make one step, so a
/// drag or a typed number is undone as a whole.
template <class Content>
class History {
 public:
  explicit History(Content start = {}) : now_(start), settled_(start), saved_(std::move(start)) {}

  Content& now() { return now_; }
  const Content& now() const { return now_; }

  void end_step() {
    if (now_ == settled_) return;
    past_.push_back(std::exchange(settled_, now_));
    if (past_.size() > kMaxUndoSteps) past_.pop_front();
    future_.clear();
  }

  bool can_undo() const { return !past_.empty(); }
  bool can_redo() const { return !future_.empty(); }
  void undo() { move(past_, future_); }
  void redo() { move(future_, past_); }

  bool unsaved() const { return now_ != saved_; }
  void mark_saved() { saved_ = now_; }

  /// Makes a change in every version, so that undo does not take it back.
  template <class Change>
  void rewrite(const Change& change) {
    for (Content* version : {&now_, &settled_}) change(*version);
    for (Content& version : past_) change(version);
    for (Content& version : future_) change(version);
  }

 private:
  void move(std::deque<Content>& from, std::deque<Content>& to) {
    end_step();
    if (from.empty()) return;
    to.push_back(std::move(settled_));
    now_ = settled_ = std::move(from.back());
    from.pop_back();
  }

  Content now_;
  Content settled_;
  Content saved_;
  std::deque<Content> past_;
  std::deque<Content> future_;
};

}  // namespace sori::stage
