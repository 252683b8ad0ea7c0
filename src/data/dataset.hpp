// Expression values, and what is known about their genes and samples.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "data/column.hpp"
#include "data/sample_table.hpp"

namespace grnwood {

inline constexpr int64_t kMaxGeneCount = 1'000'000;
inline constexpr int64_t kMaxSampleCount = 50'000'000;
inline constexpr double kMaxValue = 1e30;  // leaves room for sums and differences in a float

void require_within_limits(int64_t genes, int64_t samples);

// Whether a value may be part of a dataset; if not, why.
inline bool is_usable(double value) { return value >= -kMaxValue && value <= kMaxValue; }
[[noreturn]] void fail_unusable(double value, const std::string& gene, const std::string& sample);

// What batches and covariates add to a gene's values. It is subtracted when they are read, so that
// sparse values stay sparse.
struct NuisanceDesign {
  std::vector<int32_t> batches;                // per sample; negative for none
  std::vector<std::vector<float>> covariates;  // centred, per sample
};
struct NuisanceEffects {
  std::vector<float> batch_offsets;
  std::vector<float> covariate_slopes;
};

struct Network;

struct Gene {
  std::string name;
  std::shared_ptr<const Column> values;
  bool is_regulator = true;
  bool is_target = true;
  bool is_covariate = false;  // a regulator that is not a gene, such as a stimulus
  double decay = -1;          // the user's rate; negative if there is none
  NuisanceEffects effects;
  bool is_unmeasured = false;  // a regulator that is known only from guides or from a prior
};

// The values are those of grnwood_sample_kind.
enum class SampleKind : int32_t { kCell, kSteady, kTimePoint, kKnockout, kKnockdown };

// One of a designed experiment, which a table of cells need not list.
inline bool is_experiment(SampleKind kind) {
  return kind != SampleKind::kCell && kind != SampleKind::kSteady;
}
// Known to be at steady state, as perturbation experiments are.
inline bool is_steady(SampleKind kind) {
  return kind != SampleKind::kCell && kind != SampleKind::kTimePoint;
}

struct Branch {
  std::string name;
  std::vector<double> pseudotime;  // per sample; not finite off the branch

  // Whether it has two different pseudotimes, without which it cannot be used.
  bool has_length() const;
};

// What has been done to raw counts.
struct Scaling {
  double total = 0;  // that each sample was normalised to; 0 if none
  bool is_logged = false;

  bool is_none() const { return total == 0 && !is_logged; }
  bool operator==(const Scaling&) const = default;
};

// Copies share the expression values, which never change.
struct Dataset {
  Dataset() = default;

  // Without `sample_names`, the samples are numbered.
  Dataset(std::vector<std::string> gene_names, std::vector<std::string> sample_names,
          std::vector<Column> columns);

  int32_t gene_count() const { return static_cast<int32_t>(genes.size()); }
  int32_t sample_count() const { return samples.size(); }
  std::vector<std::string> gene_names() const;
  const std::vector<std::string>& sample_names() const { return samples.names; }
  // Without any batch effects.
  std::vector<float> values(int32_t gene) const;
  // From a gene's stored values in the samples from `first_sample` on.
  void subtract_batch_effects(int32_t gene, int32_t first_sample, std::span<float> stored) const;
  // Without the covariates' effects too: those are regulators themselves.
  std::vector<float> compute_regulator_values(int32_t gene) const;

  // These are derived from the columns of `samples`.
  std::vector<SampleKind> compute_kinds() const;
  bool has(SampleKind kind) const;
  bool has_pseudotime() const { return samples.find<Reals>("pseudotime") != nullptr; }
  std::vector<Branch> get_branches() const;
  std::vector<bool> compute_branch_mask() const;  // whether each sample is on any branch
  std::vector<float> get_weights() const;         // the user's; empty if there are none
  GeneLists get_perturbed_genes() const;
  // Fails unless the columns of a repeatable role have distinct, printable names.
  void require_distinct_columns(std::string_view role) const;

  int32_t count_nonconstant_regulators() const;

  // All genes in order of name. Work is done in this order, so the order of a file cannot matter.
  std::vector<int32_t> sort_genes_by_name() const;

  // The samples of each time series, in order of time.
  std::vector<std::vector<int32_t>> time_series() const;

  // Of the gene names, the values, and the samples' kinds, times and weights, whatever the order of
  // the genes.
  uint64_t compute_fingerprint() const;
  // Of what else steers a run: the pseudotime, the prior, and the genes' roles and decay rates.
  uint64_t setup_fingerprint() const;

  // What was read, in a few lines.
  std::string summary() const;

  std::vector<Gene> genes;
  SampleTable samples;
  Scaling scaling;
  std::shared_ptr<const Network> prior;          // matched to the genes by name when it is used
  std::shared_ptr<const NuisanceDesign> design;  // set last: the genes' effects refer to it
  std::vector<std::string> notes;
  std::vector<std::string> input_paths;  // absolute, of the files that it was read from
};

}  // namespace grnwood
