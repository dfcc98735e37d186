#include "engine/design/parameter_track.hpp"

#include <algorithm>
#include <cmath>

namespace sori {
namespace {

constexpr Frame kMostGlidePieces = 16;

}  // namespace

double ParameterTrack::Step::at(Frame frame) const {
  return frame >= end ? to : std::lerp(from, to, static_cast<double>(frame - start) / static_cast<double>(end - start));
}

void ParameterTrack::set(Frame now, Frame at, double value, Frame fade) {
  const auto begun = std::ranges::lower_bound(steps_, now, {}, &Step::start);
  if (begun != steps_.begin()) steps_.erase(steps_.begin(), begun - 1);
  auto step = steps_.insert(std::ranges::upper_bound(steps_, at, {}, &Step::start), {at, at + fade, 0, value});
  for (; step != steps_.end(); ++step) step->from = step == steps_.begin() ? 0 : (step - 1)->at(step->start);
}

void ParameterTrack::cut_after(Frame frame) {
  steps_.erase(std::ranges::upper_bound(steps_, frame, {}, &Step::start), steps_.end());
}

double ParameterTrack::value(Frame frame, Frame latest_start) const {
  const auto after = std::ranges::upper_bound(steps_, latest_start, {}, &Step::start);
  return after == steps_.begin() ? 0 : (after - 1)->at(frame);
}

void ParameterTrack::add_corners(const Curve& curve, Frame from, Frame piece, std::vector<Frame>& corners) const {
  auto step = std::ranges::upper_bound(steps_, from, {}, &Step::start);
  for (step -= step != steps_.begin() ? 1 : 0; step != steps_.end(); ++step) {
    const Frame until = step + 1 != steps_.end() ? std::min(step->end, (step + 1)->start) : step->end;
    const auto add = [&](Frame frame) {
      if (frame > from && frame <= until) corners.push_back(frame);
    };
    const Frame length = step->end - step->start;
    const Frame pieces = std::clamp<Frame>(length / piece, 1, kMostGlidePieces);
    for (Frame i = 0; i <= pieces; ++i) add(step->start + length * i / pieces);
    for (const Curve::Point& point : curve.points) {
      if ((point.parameter - step->from) * (step->to - point.parameter) <= 0) continue;
      const double share = (point.parameter - step->from) / (step->to - step->from);
      add(step->start + std::llround(share * static_cast<double>(length)));
    }
  }
}

double curve_at(const Curve& curve, double parameter) {
  const auto after = std::ranges::upper_bound(curve.points, parameter, {}, &Curve::Point::parameter);
  if (after == curve.points.begin()) return after->value;
  const Curve::Point& last = *(after - 1);
  if (after == curve.points.end()) return last.value;
  return std::lerp(last.value, after->value, (parameter - last.parameter) / (after->parameter - last.parameter));
}

}  // namespace sori
