#include "label/distances.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "label/distances.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grnwood::HWY_NAMESPACE {

// The compiler vectorises this for each instruction set; no sum changes its order.
void add_scaled(double factor, const float* HWY_RESTRICT values, size_t count,
                double* HWY_RESTRICT sums) {
  for (size_t i = 0; i < count; ++i) sums[i] += factor * values[i];
}

}  // namespace grnwood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grnwood {

HWY_EXPORT(add_scaled);

// |a - b|^2 = |a|^2 + |b|^2 - 2 a.b, which visits only the non-zeros of a. All three are summed in
// the order of the genes' names, so equal cells are at a distance of exactly zero.
std::vector<float> compute_relative_squared_distances(const Dataset& dataset,
                                                      std::span<const int32_t> anchors, Job& job) {
  std::vector<int32_t> genes = dataset.sort_genes_by_name();
  std::erase_if(genes, [&](int32_t gene) {
    return dataset.genes[gene].is_covariate || dataset.genes[gene].values->is_constant();
  });
  const size_t anchor_count = anchors.size();
  const int32_t cell_count = dataset.sample_count();
  std::vector<double> norms(cell_count);
  std::vector<float> anchor_values(genes.size() * anchor_count);
  for (size_t g = 0; g < genes.size(); ++g) {
    job.check_cancelled();
    const std::vector<float> values = dataset.values(genes[g]);
    for (int32_t cell = 0; cell < cell_count; ++cell)
      norms[cell] += double{values[cell]} * values[cell];
    for (size_t a = 0; a < anchor_count; ++a)
      anchor_values[g * anchor_count + a] = values[anchors[a]];
  }
  const double unit = std::max(std::ranges::max(norms), 1e-300);

  constexpr int32_t kBlockSize = 32;
  const int32_t block_count = (cell_count + kBlockSize - 1) / kBlockSize;
  std::vector<float> distances(cell_count * anchor_count);
  job.begin_stage("weighting", block_count);
  parallel_for(job, block_count, [&](int64_t block_index) {
    const auto first = static_cast<int32_t>(block_index * kBlockSize);
    const int32_t end = std::min(cell_count, first + kBlockSize);
    std::vector<double> products(kBlockSize * anchor_count);
    std::vector<float> values(end - first);
    for (size_t g = 0; g < genes.size(); ++g) {
      std::ranges::fill(values, 0.0F);
      dataset.genes[genes[g]].values->for_each_nonzero(
          first, end, [&](int32_t cell, float value) { values[cell - first] = value; });
      dataset.subtract_batch_effects(genes[g], first, values);
      for (size_t row = 0; row < values.size(); ++row) {
        if (values[row] == 0) continue;
        HWY_DYNAMIC_DISPATCH(add_scaled)
        (values[row], &anchor_values[g * anchor_count], anchor_count,
         &products[row * anchor_count]);
      }
    }
    for (int32_t cell = first; cell < end; ++cell) {
      for (size_t a = 0; a < anchor_count; ++a) {
        const double squared =
            norms[cell] + norms[anchors[a]] - 2 * products[(cell - first) * anchor_count + a];
        distances[cell * anchor_count + a] = static_cast<float>(std::max(0.0, squared) / unit);
      }
    }
    job.advance();
  });
  return distances;
}

}  // namespace grnwood
#endif
