#include "numerics/significance.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <unsupported/Eigen/SpecialFunctions>

namespace grnwood {
namespace {

constexpr int32_t kStepsPerUnit = 256;
constexpr int32_t kMaxZScore = 16;

}  // namespace

// In z, with z^2 = d * log(1 + t^2 / d), the tail times exp(z^2 / 2) is smooth for any d.
StudentTail::StudentTail(double degrees_of_freedom) : degrees_(degrees_of_freedom) {
  for (int32_t step = 0; step <= kMaxZScore * kStepsPerUnit; ++step) {
    const double square = std::pow(static_cast<double>(step) / kStepsPerUnit, 2);
    scaled_tails_.push_back(
        Eigen::numext::betainc(degrees_ / 2, 0.5, std::exp(-square / degrees_)) *
        std::exp(square / 2));
  }
}

double StudentTail::compute_p_value(double t) const {
  if (std::isnan(t)) return t;
  const double square = degrees_ * std::log1p(t * t / degrees_);
  const double position = std::sqrt(square) * kStepsPerUnit;
  if (position >= kMaxZScore * kStepsPerUnit) return 0;
  const auto step = static_cast<size_t>(position);
  const double fraction = position - static_cast<double>(step);
  return (scaled_tails_[step] + fraction * (scaled_tails_[step + 1] - scaled_tails_[step])) *
         std::exp(-square / 2);
}

void adjust_p_values(std::span<double> p_values, int64_t test_count) {
  std::vector<std::pair<double, size_t>> sorted;
  sorted.reserve(p_values.size());
  for (size_t i = 0; i < p_values.size(); ++i) {
    if (!std::isnan(p_values[i])) sorted.emplace_back(p_values[i], i);
  }
  std::ranges::sort(sorted, {}, &std::pair<double, size_t>::first);
  StepUpRule rule(std::ssize(sorted),
                  static_cast<double>(std::max(std::ssize(sorted), test_count)));
  for (const auto& [p_value, index] : std::views::reverse(sorted))
    p_values[index] = rule.adjust_next(p_value);
}

}  // namespace grnwood
