// A cell's label for one gene: the sign of the gene's rate of change there, if that is known.
#pragma once

#include <cstdint>
#include <vector>

namespace grnwood {

// The values are those of grnwood_label.
enum class Sign : int8_t { kFalling = -1, kSteady = 0, kRising = 1, kExcluded = 2 };

// A gene's labels over all samples, with the smoothed curve they came from (NaN where none).
struct GeneLabels {
  std::vector<Sign> signs;
  std::vector<double> levels;
  std::vector<double> slopes;
};

// What a sample is when two branches, or two rows of a file, each give it a label.
inline Sign reconcile(Sign a, Sign b) { return a == b ? a : Sign::kExcluded; }

}  // namespace grnwood
