#include "data/dataset.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/random.hpp"
#include "data/name_index.hpp"
#include "data/prior.hpp"
#include "numerics/statistics.hpp"

namespace grnwood {

void require_within_limits(int64_t genes, int64_t samples) {
  if (genes > kMaxGeneCount) fail(Status::kLimit, "more genes than the limit of ", kMaxGeneCount);
  if (samples > kMaxSampleCount)
    fail(Status::kLimit, "more samples than the limit of ", kMaxSampleCount);
}

void fail_unusable(double value, const std::string& gene, const std::string& sample) {
  std::string problem = concat("larger than the limit of ", kMaxValue);
  if (std::isnan(value)) problem = "missing (NaN)";
  if (std::isinf(value)) problem = "infinite";
  fail_data("the value of gene ", quote(gene), " in sample ", quote(sample), " is ", problem);
}

bool Branch::has_length() const {
  const auto is_on = [](double time) { return std::isfinite(time); };
  const auto first = std::ranges::find_if(pseudotime, is_on);
  return std::any_of(first, pseudotime.end(),
                     [&](double time) { return is_on(time) && time != *first; });
}

Dataset::Dataset(std::vector<std::string> gene_names, std::vector<std::string> sample_names,
                 std::vector<Column> columns) {
  if (columns.empty()) fail_data("there are no genes");
  const int32_t count = columns[0].size();
  if (count == 0) fail_data("there are no samples");
  require_within_limits(std::ssize(columns), count);
  if (sample_names.empty()) sample_names = make_numbered_names("sample_", count);
  require_valid_names(gene_names, "gene");
  for (size_t gene = 0; gene < columns.size(); ++gene) {
    int32_t suspect_count = 0;  // counted, so that the loop is vectorised
    for (const float value : columns[gene].stored_values())
      suspect_count += std::abs(value) < static_cast<float>(kMaxValue) ? 0 : 1;
    columns[gene].for_each_nonzero(0, suspect_count > 0 ? count : 0,
                                   [&](int32_t sample, float value) {
                                     if (!is_usable(value))
                                       fail_unusable(value, gene_names[gene], sample_names[sample]);
                                   });
    genes.push_back(
        {std::move(gene_names[gene]), std::make_shared<const Column>(std::move(columns[gene]))});
  }
  samples.names = std::move(sample_names);
}

std::vector<std::string> Dataset::gene_names() const {
  std::vector<std::string> names;
  names.reserve(genes.size());
  for (const Gene& gene : genes) names.push_back(gene.name);
  return names;
}

std::vector<float> Dataset::values(int32_t gene) const {
  std::vector<float> result = genes[gene].values->dense();
  subtract_batch_effects(gene, 0, result);
  return result;
}

void Dataset::subtract_batch_effects(int32_t gene, int32_t first_sample,
                                     std::span<float> stored) const {
  const std::vector<float>& offsets = genes[gene].effects.batch_offsets;
  for (size_t i = 0; !offsets.empty() && i < stored.size(); ++i) {
    if (const int32_t batch = design->batches[first_sample + i]; batch >= 0)
      stored[i] -= offsets[batch];
  }
}

std::vector<float> Dataset::compute_regulator_values(int32_t gene) const {
  std::vector<float> result = values(gene);
  const std::vector<float>& slopes = genes[gene].effects.covariate_slopes;
  for (size_t index = 0; index < slopes.size(); ++index) {
    for (size_t i = 0; i < result.size(); ++i)
      result[i] -= slopes[index] * design->covariates[index][i];
  }
  return result;
}

int32_t Dataset::count_nonconstant_regulators() const {
  return static_cast<int32_t>(std::ranges::count_if(
      genes, [](const Gene& gene) { return gene.is_regulator && !gene.values->is_constant(); }));
}

std::vector<SampleKind> Dataset::compute_kinds() const {
  std::vector kinds(samples.size(), SampleKind::kCell);
  const auto mark = [&](const auto* values, SampleKind kind, const auto& is_set) {
    for (size_t i = 0; values != nullptr && i < kinds.size(); ++i) {
      if (is_set((*values)[i])) kinds[i] = kind;
    }
  };
  const auto has_genes = [](const std::vector<int32_t>& list) { return !list.empty(); };
  mark(samples.find<Reals>("steady"), SampleKind::kSteady, [](double flag) { return flag != 0; });
  mark(samples.find<Reals>("time"), SampleKind::kTimePoint,
       [](double time) { return !std::isnan(time); });
  mark(samples.find<GeneLists>("knockout"), SampleKind::kKnockout, has_genes);
  mark(samples.find<GeneLists>("knockdown"), SampleKind::kKnockdown, has_genes);
  return kinds;
}

bool Dataset::has(SampleKind kind) const { return std::ranges::count(compute_kinds(), kind) > 0; }

std::vector<Branch> Dataset::get_branches() const {
  std::vector<Branch> branches;
  for (const SampleColumn* column : samples.find_all("pseudotime")) {
    Branch& branch = branches.emplace_back(Branch{column->name});
    branch.pseudotime = std::get<Reals>(column->values);
  }
  return branches;
}

std::vector<bool> Dataset::compute_branch_mask() const {
  std::vector<bool> mask(samples.size());
  for (const SampleColumn* column : samples.find_all("pseudotime")) {
    const auto& times = std::get<Reals>(column->values);
    for (size_t i = 0; i < mask.size(); ++i) mask[i] = mask[i] || std::isfinite(times[i]);
  }
  return mask;
}

std::vector<float> Dataset::get_weights() const {
  const auto* weights = samples.find<Reals>("weight");
  return weights != nullptr ? std::vector<float>(weights->begin(), weights->end())
                            : std::vector<float>();
}

GeneLists Dataset::get_perturbed_genes() const {
  auto lists = samples.get<GeneLists>("knockout");
  const auto* knockdowns = samples.find<GeneLists>("knockdown");
  for (size_t i = 0; knockdowns != nullptr && i < lists.size(); ++i) {
    if (!(*knockdowns)[i].empty()) lists[i] = (*knockdowns)[i];
  }
  return lists;
}

void Dataset::require_distinct_columns(std::string_view role) const {
  std::vector<std::string> names;
  for (const SampleColumn* column : samples.find_all(role)) names.push_back(column->name);
  require_valid_names(names, concat(role, " column"));
}

std::vector<int32_t> Dataset::sort_genes_by_name() const {
  std::vector<int32_t> order = make_index_range(gene_count());
  std::ranges::sort(
      order, {}, [&](int32_t gene) -> const auto& { return genes[gene].name; });
  return order;
}

std::vector<std::vector<int32_t>> Dataset::time_series() const {
  const auto* times = samples.find<Reals>("time");
  const auto* numbers = samples.find<Reals>("series-number");
  if (times == nullptr || numbers == nullptr) return {};
  std::map<double, std::vector<int32_t>> members;
  for (int32_t i = 0; i < sample_count(); ++i) {
    if (!std::isnan((*numbers)[i])) members[(*numbers)[i]].push_back(i);
  }
  std::vector<std::vector<int32_t>> series;
  for (auto& [number, points] : members) {
    std::ranges::sort(points, {}, [&](int32_t i) { return std::pair((*times)[i], i); });
    series.push_back(std::move(points));
  }
  return series;
}

uint64_t Dataset::compute_fingerprint() const {
  RandomKey hash(samples.size());
  for (const int32_t gene : sort_genes_by_name()) {
    uint64_t sum = 0;
    genes[gene].values->for_each_nonzero([&](int32_t sample, float value) {
      sum += RandomKey(static_cast<uint64_t>(sample) << 32 | std::bit_cast<uint32_t>(value))
                 .get_bits();
    });
    hash = hash / genes[gene].name / sum;
  }
  // Saved models hold this, so the order and the values for "none" must never change.
  const std::vector<SampleKind> kinds = compute_kinds();
  const auto times = samples.get<Reals>("time");
  const auto numbers = samples.get<Reals>("series-number");
  const GeneLists perturbed = get_perturbed_genes();
  for (size_t i = 0; i < kinds.size(); ++i) {
    const bool is_timed = kinds[i] == SampleKind::kTimePoint;
    hash = hash / static_cast<uint64_t>(kinds[i]) /
           (is_timed ? static_cast<int32_t>(numbers[i]) : -1) /
           std::bit_cast<uint64_t>(is_timed ? times[i] : 0.0);
    for (const int32_t gene : perturbed[i]) hash = hash / genes[gene].name;
  }
  for (const float weight : get_weights()) hash = hash / std::bit_cast<uint32_t>(weight);
  if (const auto* batches = samples.find<Categories>("batch")) {
    for (const std::string& batch : *batches) hash = hash / batch;
  }
  return hash.get_bits();
}

uint64_t Dataset::setup_fingerprint() const {
  const std::vector<Branch> branches = get_branches();
  RandomKey hash(branches.size());
  for (const Branch& branch : branches) {
    hash = hash / branch.name;
    for (const double time : branch.pseudotime) {
      hash = hash / (std::isfinite(time) ? std::bit_cast<uint64_t>(time) : UINT64_MAX);
    }
  }
  for (const Gene& gene : gather_values(genes, sort_genes_by_name())) {
    hash = hash / (gene.is_regulator ? 1 : 0) / (gene.is_target ? 1 : 0) /
           std::bit_cast<uint64_t>(gene.decay);
  }
  if (prior) hash = hash / compute_prior_fingerprint(*prior);
  return hash.get_bits();
}

std::string Dataset::summary() const {
  const auto covariates = std::ranges::count_if(
      genes, [](const Gene& gene) { return gene.is_covariate && !gene.is_unmeasured; });
  std::string text =
      concat("Data: ",
             format_count(gene_count() - std::ranges::count_if(genes, &Gene::is_covariate), "gene"),
             ", ", format_count(sample_count(), "sample"));
  const auto mention = [&](int64_t count, std::string_view noun) {
    if (count > 0) text += concat(", ", format_count(count, noun));
  };
  const std::vector<SampleKind> kinds = compute_kinds();
  const auto count_kind = [&](SampleKind kind) { return std::ranges::count(kinds, kind); };
  mention(covariates, "covariate");
  mention(std::ssize(samples.find_all("pseudotime")), "pseudotime branch");
  if (count_kind(SampleKind::kTimePoint) > 0)
    text += concat(", ", time_series().size(), " time series");
  mention(count_kind(SampleKind::kSteady), "steady state");
  mention(count_kind(SampleKind::kKnockout), "knockout");
  mention(count_kind(SampleKind::kKnockdown), "knockdown");
  text += '\n';
  for (const std::string& note : notes) text += note + '\n';
  return text;
}

}  // namespace grnwood
