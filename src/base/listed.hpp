#pragma once

namespace sori {

/// Lets a T that derives from it stand in one list, which is known by a pointer to its first. Nothing is allocated,
/// and neither a listed T nor that pointer may move.
template <class T>
class Listed {
 public:
  bool is_listed() const { return back_ != nullptr; }
  T* next_listed() const { return next_; }

  void join(T*& first) {
    next_ = first;
    if (next_ != nullptr) next_->back_ = &next_;
    back_ = &first;
    first = static_cast<T*>(this);
  }

  void leave() {
    *back_ = next_;
    if (next_ != nullptr) next_->back_ = back_;
    back_ = nullptr;
  }

 private:
  friend T;
  Listed() = default;

  T* next_ = nullptr;
  T** back_ = nullptr;
};

}  // namespace sori
