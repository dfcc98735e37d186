#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "sori/result.hpp"

namespace sori {

/// Everything that is wrong with a set of files, so that a person can mend it all in one go.
class Problems {
 public:
  static constexpr std::size_t kMaxListed = 1000;

  /// `place` is such as `sounds.json:3: sounds.coin.bus`.
  void add(std::string_view place, std::string_view cause);
  std::size_t count() const { return count_; }
  /// An error with a line for each problem, if there are any.
  Result<> result() const;

  /// ` (did you mean "sfx"?)` if one of `known` is close to `name`, or else nothing. `spelling` gives an item's name.
  template <class Range, class Spelling = std::identity>
  std::string suggestion(std::string_view name, const Range& known, Spelling spelling = {}) const {
    // Each search reads every name, so a file that is wrong throughout gets help with its first problems only.
    if (count_ >= kMaxSuggestions) return {};
    NearestName nearest(name);
    for (const auto& item : known) nearest.offer(std::invoke(spelling, item));
    return nearest.hint();
  }

 private:
  static constexpr std::size_t kMaxSuggestions = 50;

  class NearestName {
   public:
    explicit NearestName(std::string_view name);
    void offer(std::string_view candidate);
    std::string hint() const;

   private:
    std::string_view name_;
    std::string best_;
    std::size_t distance_;
    /// Whether the name, or one that could be it, is spelled with combining marks.
    bool is_decomposed_;
  };

  std::string lines_;
  std::size_t count_ = 0;
};

/// A user's text for a message: shortened if it is long, and with control characters spelled out.
std::string excerpt(std::string_view text);
/// The same in quotation marks.
std::string quote(std::string_view text);

}  // namespace sori
