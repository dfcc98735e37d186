#include "spatial/sofa/sphere.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sori {
namespace {

constexpr int kSpherePairs = 500;
constexpr double kRadiansPerDegree = std::numbers::pi / 180;
// A point further than this from every measurement is in a hole.
constexpr double kHoleDegrees = 12;
// A hole counts for enough to keep the fit from running wild there, and too little to spoil it elsewhere.
constexpr double kHoleWeight = 0.1;
// A hole borrows from a measurement that is as far to the side as it is, which has the right delay between the ears.
constexpr double kHoleSidewaysPenalty = 30;
constexpr int kWidestHorizonGapDegrees = 50;

double cosine_between(const HeadDirection& a, const HeadDirection& b) {
  return a.ahead * b.ahead + a.left * b.left + a.up * b.up;
}

// Of measurements in one direction the farthest wins, since the engine does distance by itself.
const Hrir& nearest_hrir(const HrirSet& set, const HeadDirection& direction, double sideways_penalty = 0) {
  return *std::ranges::max_element(set.measurements, {}, [&](const Hrir& hrir) {
    const double sideways = hrir.direction.left - direction.left;
    return cosine_between(hrir.direction, direction) - sideways_penalty * sideways * sideways -
           1e-4 / (1 + hrir.distance);
  });
}

bool is_within(double degrees, const Hrir& hrir, const HeadDirection& direction) {
  return cosine_between(hrir.direction, direction) > std::cos(degrees * kRadiansPerDegree);
}

// A golden-angle spiral over the left half and its mirror image, so that a symmetric set gets symmetric filters.
std::vector<HeadDirection> even_directions() {
  std::vector<HeadDirection> directions;
  for (int i = 0; i < kSpherePairs; ++i) {
    const double left = (i + 0.5) / kSpherePairs;
    const double radius = std::sqrt(1 - left * left);
    const double turn = (i + 0.5) * 2 * std::numbers::pi / std::numbers::phi;
    for (const double side : {left, -left})
      directions.push_back({radius * std::cos(turn), side, radius * std::sin(turn)});
  }
  return directions;
}

// Turns each point's weighted gains into its shares, by Gauss-Jordan elimination of the normal equations. With points
// all over the sphere their matrix is positive definite and well conditioned, so it needs no pivoting.
void solve_shares(std::vector<SpherePoint>& points) {
  std::array<std::array<double, kFieldChannels>, kFieldChannels> normal{};
  for (const SpherePoint& point : points) {
    for (int row = 0; row < kFieldChannels; ++row) {
      for (int c = 0; c < kFieldChannels; ++c) normal[row][c] += point.shares[row] * point.gains[c];
    }
  }
  for (int pivot = 0; pivot < kFieldChannels; ++pivot) {
    for (int row = 0; row < kFieldChannels; ++row) {
      if (row == pivot) continue;
      const double factor = normal[row][pivot] / normal[pivot][pivot];
      for (int c = 0; c < kFieldChannels; ++c) normal[row][c] -= factor * normal[pivot][c];
      for (SpherePoint& point : points) point.shares[row] -= factor * point.shares[pivot];
    }
  }
  for (SpherePoint& point : points) {
    for (int c = 0; c < kFieldChannels; ++c) point.shares[c] /= normal[c][c];
  }
}

}  // namespace

Result<std::vector<SpherePoint>> cover_sphere(const HrirSet& set) {
  for (int azimuth = 0; azimuth < 360; azimuth += 30) {
    const HeadDirection level{std::cos(azimuth * kRadiansPerDegree), std::sin(azimuth * kRadiansPerDegree), 0};
    if (!is_within(kWidestHorizonGapDegrees, nearest_hrir(set, level), level)) {
      return fail(fmt::format("it does not go all round the head: nothing is measured within {} degrees of azimuth {}",
                              kWidestHorizonGapDegrees, azimuth));
    }
  }
  std::vector<SpherePoint> points;
  for (const HeadDirection& direction : even_directions()) {
    const Hrir& hrir = nearest_hrir(set, direction);
    SpherePoint& point = points.emplace_back(SpherePoint{&hrir, is_within(kHoleDegrees, hrir, direction)});
    if (!point.measured) point.hrir = &nearest_hrir(set, direction, kHoleSidewaysPenalty);
    const auto [ahead, left, up] = point.measured ? hrir.direction : direction;
    const FieldGains gains =
        encode_direction(static_cast<float>(-left), static_cast<float>(up), static_cast<float>(-ahead), 1);
    for (int c = 0; c < kFieldChannels; ++c) {
      point.gains[c] = gains[c];
      point.shares[c] = gains[c] * (point.measured ? 1 : kHoleWeight);
    }
  }
  solve_shares(points);
  return points;
}

}  // namespace sori
