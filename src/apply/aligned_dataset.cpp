#include "apply/aligned_dataset.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "data/name_index.hpp"
#include "data/prior.hpp"
#include "data/sample_annotations.hpp"
#include "numerics/statistics.hpp"
#include "preprocess/count_detection.hpp"
#include "preprocess/guides.hpp"
#include "preprocess/normalisation.hpp"
#include "preprocess/sample_order.hpp"

namespace grnwood {
namespace {

// A total over a subset of the genes is on another scale. Under a tenth of them may be missing.
void require_most_genes(const ModelHeader& header, const Dataset& dataset) {
  std::vector<std::string> genes = header.genes;
  std::erase(genes, kStimulusName);
  if (const auto* correction = find_transform<BatchCorrection>(header.transforms)) {
    for (const std::string& covariate : correction->covariates) std::erase(genes, covariate);
  }
  const std::vector<int32_t> matches = match_names(genes, dataset.gene_names());
  std::vector<std::string> missing;
  for (size_t i = 0; i < genes.size(); ++i) {
    if (matches[i] == kNoMatch) missing.push_back(genes[i]);
  }
  if (10 * missing.size() < genes.size()) return;
  fail_data("the model normalises each cell's total, and this data lacks ",
            format_count(std::ssize(missing), "gene"),
            " of the training data: ", quote_list(missing),
            "; pass all genes, or pass --counts true to normalise over these");
}

// Brings the values to the scale of the training data, or fails if they may be on another.
// Returns whether that changed them.
bool match_scale(Dataset& dataset, const ModelHeader& header, const AlignmentParams& params,
                 Job& job) {
  const Scaling scaling = get_scaling(header.transforms);
  if (!dataset.scaling.is_none() && !scaling.is_none()) {
    if (dataset.scaling == scaling) return false;
    fail_data("the model was trained with normalise ", scaling.total, " and log1p ",
              scaling.is_logged ? "true" : "false",
              ", and this data was scaled otherwise; omit both options to normalise it with the "
              "same parameters");
  }
  // Only a model that scales its input needs to tell fractional counts from other values.
  const auto detect_counts = scaling.is_none() ? is_count_data : is_raw_count_data;
  const bool is_counts = params.is_count_data ? *params.is_count_data
                                              : dataset.scaling.is_none() && detect_counts(dataset);
  if (!params.is_count_data) {
    if (!scaling.is_none() && !is_counts) {
      fail_data(
          "the model scales counts, but these values are not all whole; pass --counts true to have "
          "them scaled, or --counts false if they already are");
    }
    if (scaling.is_none() && params.was_count_data == !is_counts) {
      fail_data(is_counts ? "these values are counts, and the training data was not"
                          : "the training data was counts, and these values are not",
                "; check the layer and any normalising, or pass --counts ",
                is_counts ? "false" : "true", " if they are on one scale");
    }
    if (scaling.total > 0) require_most_genes(header, dataset);
  }
  if (is_counts) rescale(dataset, scaling, job);
  return is_counts && !scaling.is_none();
}

}  // namespace

AlignedDataset::AlignedDataset(const ModelHeader& header, Dataset dataset,
                               const AlignmentParams& params, Job& job)
    : header_(header), dataset_(std::move(dataset)), bin_count_(params.bin_count) {
  const auto has_training_fingerprint = [&] {
    sort_as_in_training(job);
    return dataset_.compute_fingerprint() == header.provenance.data_fingerprint;
  };
  apply_guides(dataset_, params.controls);
  dataset_.prior = nullptr;  // the model has the evidence of its own
  if (const auto* unmeasured = find_transform<UnmeasuredRegulators>(header.transforms)) {
    const std::vector<int32_t> matches = match_names(unmeasured->genes, dataset_.gene_names());
    for (size_t index = 0; index < matches.size(); ++index) {
      if (matches[index] == kNoMatch) add_unmeasured_regulator(dataset_, unmeasured->genes[index]);
    }
  }
  is_training_data_ = has_training_fingerprint();
  const bool was_scaled = !is_training_data_ && match_scale(dataset_, header, params, job);
  if (was_scaled) summary_ = "These counts were scaled as the training data was\n";
  if (params.has_stimulus) add_stimulus(dataset_);
  // A fingerprint reads every value, so it is recomputed only if they have changed.
  if (was_scaled || params.has_stimulus) is_training_data_ = has_training_fingerprint();
  lists_targets_ = std::ranges::any_of(
      dataset_.genes, [](const Gene& gene) { return !gene.is_target && !gene.is_covariate; });
  genes_ = match_names(header.genes, dataset_.gene_names());
  // Normalising to the model's total determines the scale.
  const auto* check = find_transform<ScaleCheck>(header.transforms);
  if (check != nullptr && !is_training_data_ && !params.is_count_data &&
      get_scaling(header.transforms).total == 0)
    require_same_scale(*check, dataset_, genes_);
  if (const auto* correction = find_transform<BatchCorrection>(header.transforms)) {
    if (const int64_t count = apply_batch_correction(dataset_, *correction, genes_); count > 0)
      summary_ += concat("Not corrected, as they are in none of the model's batches: ",
                         format_count(count, "sample"), '\n');
  }
  const std::optional<DepthCorrection> refitted =
      params.refits_depth_correction ? fit_depth_correction(dataset_, job) : std::nullopt;
  if (refitted)
    depth_corrector_ =
        std::make_unique<DepthCorrector>(dataset_, &*refitted, dataset_.sort_genes_by_name());
  else
    depth_corrector_ = std::make_unique<DepthCorrector>(
        dataset_, find_transform<DepthCorrection>(header.transforms), genes_);
}

void AlignedDataset::sort_as_in_training(Job& job) {
  if (header_.provenance.format_version == 1) return;  // which kept the given order
  const std::vector<int32_t> matches = match_names(header_.genes, dataset_.gene_names());
  std::vector<bool> is_regulator(dataset_.gene_count());
  for (const int32_t gene : header_.regulators) {
    if (matches[gene] != kNoMatch) is_regulator[matches[gene]] = true;
  }
  const std::vector<int32_t> order = compute_canonical_order(dataset_, is_regulator);
  if (order.empty()) return;
  dataset_ = permute_samples(std::move(dataset_), order, job);
  order_ = order_.empty() ? order : gather_values(order_, order);
}

std::optional<int32_t> AlignedDataset::find_gene(int32_t gene) const {
  return genes_[gene] == kNoMatch ? std::nullopt : std::optional(genes_[gene]);
}

bool AlignedDataset::includes_target(int32_t gene) const {
  return !lists_targets_ || (genes_[gene] != kNoMatch && dataset_.genes[genes_[gene]].is_target);
}

std::vector<bool> AlignedDataset::compute_column_mask() const {
  std::vector<bool> is_allowed;
  is_allowed.reserve(header_.regulators.size());
  for (const int32_t gene : header_.regulators)
    is_allowed.push_back(genes_[gene] == kNoMatch || dataset_.genes[genes_[gene]].is_regulator);
  return is_allowed;
}

std::vector<int32_t> AlignedDataset::match_regulators() const {
  std::vector<int32_t> columns;
  std::vector<std::string> missing;
  for (const int32_t gene : header_.regulators) {
    genes_[gene] != kNoMatch ? columns.push_back(genes_[gene])
                             : missing.push_back(header_.genes[gene]);
  }
  if (!missing.empty()) {
    fail_data("the data lacks ", missing.size(), " of the model's ",
              format_count(std::ssize(header_.regulators), "regulator"), ": ", quote_list(missing),
              "; it has ", quote_list(dataset_.gene_names()));
  }
  return columns;
}

RankedMatrix AlignedDataset::rank_regulators(Job& job) const {
  // The training data's bins lie between the thresholds; those of other data would not.
  return rank_genes(dataset_, match_regulators(), is_training_data_ ? bin_count_ : 0, job);
}

}  // namespace grnwood
