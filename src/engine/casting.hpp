#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "bank/design.hpp"
#include "base/random.hpp"
#include "sori/handles.hpp"
#include "sori/units.hpp"

namespace sori {

/// One file of a play, with what the nodes above it add up to.
struct CastLayer {
  int file = 0;
  double volume = 1;
  double pitch = 1;
  double pan = 0;
  double from = 0;
  double delay = 0;
  std::optional<double> low_pass;
  std::optional<double> high_pass;
  std::optional<bool> loop;
  std::vector<const Curve*> curves;
};

/// A designed sound in an engine: it draws the numbers and chooses the files of each play.
class Casting {
 public:
  /// A switch's value.
  using Switches = std::function<std::string_view(const std::string& name)>;

  Casting(std::shared_ptr<const Design> plan, Random random) : design(std::move(plan)), random_(random) {}

  double draw(Span span) { return span.low == span.high ? span.low : random_.between(span.low, span.high); }
  int draw_whole(Span span);
  bool has_played() const { return time_.has_value(); }

  /// The layers of a play at `time`, in seconds. The numbers of the sound itself are left to the caller. A play within
  /// `unheard_for` of the last gets no voice of its own, so it must not use up a variation.
  void cast(double time, double unheard_for, const Switches& switches, std::vector<CastLayer>& layers);

  std::shared_ptr<const Design> design;
  /// The sound that holds each of the design's files.
  std::vector<Sound> sources;
  /// By their numbers in the bank.
  std::shared_ptr<const std::vector<Bus>> buses;

 private:
  // Where a node with variations has got to.
  struct Turn {
    /// What is left of a shuffle's round.
    std::vector<int> deck;
    int last = -1;
    double time = 0;
  };

  void walk(int number, CastLayer layer, const Switches& switches, std::vector<CastLayer>& layers);
  int pick(const DesignNode& node, Turn& turn);

  Random random_;
  std::vector<Turn> turns_;
  std::optional<double> time_;
  bool repeats_ = false;
};

}  // namespace sori
