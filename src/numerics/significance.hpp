// P-values and false discovery rates.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace grnwood {

// Two-sided p-values of Student's t, from a table: the incomplete beta function is too slow for one
// call per cell and regulon. The relative error is below 1e-5, and those under 1e-50 are 0.
class StudentTail {
 public:
  explicit StudentTail(double degrees_of_freedom);

  double compute_p_value(double t) const;

 private:
  double degrees_;
  std::vector<double> scaled_tails_;
};

// Benjamini and Hochberg's adjustment of p-values that arrive in descending order.
class StepUpRule {
 public:
  // The `value_count` p-values are the smallest of `test_count`.
  StepUpRule(int64_t value_count, double test_count)
      : rank_(value_count), test_count_(test_count) {}

  double adjust_next(double p_value) {
    return minimum_ = std::min(minimum_, p_value * test_count_ / static_cast<double>(rank_--));
  }

 private:
  int64_t rank_;
  double test_count_;
  double minimum_ = 1;
};

// Replaces p-values by Benjamini and Hochberg's adjusted ones. NaN stays, and is not counted.
// With a `test_count`, they are the smallest of that many.
void adjust_p_values(std::span<double> p_values, int64_t test_count = 0);

}  // namespace grnwood
