#include "preprocess/sample_order.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "numerics/statistics.hpp"

namespace grnwood {
namespace {

// Sorts each range by key, and returns the ranges that are still tied.
template <class GetKey>
std::vector<std::span<int32_t>> refine_ties(const std::vector<std::span<int32_t>>& ties,
                                            const GetKey& get_key) {
  std::vector<std::span<int32_t>> remaining;
  for (std::span<int32_t> range : ties) {
    if (!std::ranges::is_sorted(range, {}, get_key)) std::ranges::stable_sort(range, {}, get_key);
    while (!range.empty()) {
      const auto size = static_cast<size_t>(
          std::ranges::upper_bound(range, get_key(range[0]), {}, get_key) - range.begin());
      if (size > 1) remaining.push_back(range.first(size));
      range = range.subspan(size);
    }
  }
  return remaining;
}

}  // namespace

std::vector<int32_t> compute_canonical_order(const Dataset& dataset,
                                             const std::vector<bool>& is_regulator) {
  std::vector<int32_t> genes = dataset.sort_genes_by_name();
  std::erase_if(genes, [&](int32_t gene) { return dataset.genes[gene].is_covariate; });
  std::ranges::stable_partition(genes, [&](int32_t gene) {
    return is_regulator.empty() ? dataset.genes[gene].is_regulator : is_regulator[gene];
  });
  std::vector<int32_t> order = make_index_range(dataset.sample_count());
  std::vector<std::span<int32_t>> ties{order};
  for (const int32_t gene : genes) {
    if (ties.empty()) break;
    const std::vector<float> values = dataset.genes[gene].values->dense();
    ties = refine_ties(ties, [&](int32_t sample) { return values[sample]; });
  }
  refine_ties(ties,
              [&](int32_t sample) -> const std::string& { return dataset.samples.names[sample]; });
  if (std::ranges::is_sorted(order)) return {};
  return order;
}

Dataset permute_samples(Dataset dataset, std::span<const int32_t> order, Job& job) {
  if (order.empty()) return dataset;
  // Samples that are left out go to an extra element.
  std::vector<int32_t> destinations(dataset.sample_count(), static_cast<int32_t>(order.size()));
  dataset.samples = dataset.samples.select(order);
  if (dataset.design) {
    NuisanceDesign design = *dataset.design;
    if (!design.batches.empty()) design.batches = gather_values(design.batches, order);
    for (std::vector<float>& values : design.covariates) values = gather_values(values, order);
    dataset.design = std::make_shared<const NuisanceDesign>(std::move(design));
  }
  for (int32_t i = 0; i < std::ssize(order); ++i) destinations[order[i]] = i;
  parallel_for(job, dataset.gene_count(), [&](int64_t index) {
    job.check_cancelled();
    Gene& gene = dataset.genes[index];
    std::vector<float> values(order.size() + 1);
    gene.values->for_each_nonzero(
        [&](int32_t sample, float value) { values[destinations[sample]] = value; });
    gene.values =
        std::make_shared<const Column>(std::span<const float>(values).first(order.size()));
  });
  return dataset;
}

}  // namespace grnwood
