#include "workflow/regulons.hpp"

#include <algorithm>

#include "activity/aucell.hpp"
#include "activity/linear_activity.hpp"
#include "activity/modules.hpp"
#include "activity/network_regulons.hpp"
#include "activity/specificity.hpp"
#include "base/error.hpp"
#include "numerics/statistics.hpp"
#include "preprocess/batch_correction.hpp"
#include "preprocess/count_detection.hpp"
#include "preprocess/depth_correction.hpp"
#include "workflow/training.hpp"

namespace grnwood {
namespace {

// Distinct, and in ascending order.
template <class Number>
std::vector<Number> get_numbers(const Config& config, const TextOption& option, Number minimum,
                                Number maximum) {
  std::vector<Number> numbers;
  for (const std::string& field : split_text(config.get(option), ", ")) {
    const std::optional<Number> number = parse_number<Number>(field);
    if (!number || !(*number >= minimum && *number <= maximum)) {
      fail(Status::kInvalidOption, "option '", option.key, "' takes numbers from ", minimum, " to ",
           maximum, ", not ", quote(field));
    }
    numbers.push_back(*number);
  }
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers;
}

ModuleParams make_module_params(const Config& config) {
  constexpr int32_t kMinGeneCount = 20;
  return {get_numbers<double>(config, option::kModuleQuantiles, 0, 1),
          get_numbers<int64_t>(config, option::kModuleTargets, 1, kMaxGeneCount),
          get_numbers<int64_t>(config, option::kModuleRegulators, 1, kMaxGeneCount),
          config.get_if_resolved(option::kMinGenes).value_or(kMinGeneCount),
          config.get(option::kRepressing),
          config.get(option::kMaskDropouts)};
}

PruningParams make_pruning_params(const Config& config) {
  return {config.get_if_resolved(option::kAucThreshold),
          config.get_if_resolved(option::kRankThreshold), config.get(option::kNesThreshold),
          config.get(option::kKeepUnannotated)};
}

Dataset normalise(Dataset dataset, const Config& config, Job& job) {
  normalise_counts(dataset, config.get_if_resolved(option::kCounts), job);
  return dataset;
}

// A simulated truth has its signs in its scores, and so can a network that 0.1.0 saved.
bool has_negative_scores(const Network& network) {
  return std::ranges::any_of(network.edges, [](const Edge& edge) { return edge.score < 0; });
}

Network rank_by_magnitude(Network network, const Job& job) {
  separate_signs(network.edges);
  keep_top_edges(network.edges, job);
  return network;
}

// With batch and depth removed from a regulator, they add nothing to its covariances.
Regulons select_regulons(const Network& network, Dataset dataset, const Config& config, Job& job) {
  const int32_t min_gene_count = std::clamp(dataset.gene_count() / 20, 3, 10);
  correct_batches(dataset, make_index_range(dataset.sample_count()), job);
  for (Gene& gene : dataset.genes) gene.is_target = false;
  const std::vector<int32_t> genes = match_to_dataset(network, dataset);
  for (const Edge& edge : network.edges) {
    if (genes[edge.regulator] >= 0) dataset.genes[genes[edge.regulator]].is_target = true;
  }
  const std::optional<DepthCorrection> correction = fit_depth_correction(dataset, job);
  const DepthCorrector corrector(dataset, correction ? &*correction : nullptr,
                                 dataset.sort_genes_by_name());
  return select_regulons(
      network, dataset, [&](int32_t gene) { return corrector.correct_values(gene); },
      {config.get(option::kRegulonRank), config.get(option::kRegulonTargets),
       config.get(option::kRegulonFdr),
       config.get_if_resolved(option::kMinGenes).value_or(min_gene_count),
       config.get(option::kRepressing)},
      job);
}

Table apply_format(Table table, const Config& config) {
  table.row_title = kActivityTitle;
  if (config.is(option::kActivityFormat, "grnwood")) return table;
  table.row_title = "Cell";
  table.prefers_commas = true;
  if (config.is(option::kActivityFormat, "scenic")) return table;
  Table transposed("Regulon", table.column_names, table.row_names);
  for (int64_t row = 0; row < std::ssize(table.row_names); ++row) {
    for (int64_t column = 0; column < std::ssize(table.column_names); ++column)
      transposed.at(column, row) = table.at(row, column);  // NOLINT(*-suspicious-call-argument)
  }
  transposed.summary = table.summary;
  transposed.prefers_commas = true;
  return transposed;
}

void require_usable_inputs(const Dataset& dataset, const MotifCollection* motifs,
                           const Config& config, Job& job) {
  if (!config.is(option::kShard, "") || !config.is(option::kActivityFormat, "grnwood"))
    fail(Status::kInvalidOption,
         "options 'shard' and 'activity-format' do not apply to a workflow");
  compute_auc_cutoff(dataset.gene_count(), config.get_if_resolved(option::kAucThreshold));
  if (motifs == nullptr) return;
  make_module_params(config);
  std::vector<std::string> genes;
  std::vector<std::string> regulators;
  for (const Gene& gene : dataset.genes) {
    if (gene.values->is_constant()) continue;
    if (gene.is_target) genes.push_back(gene.name);
    if (gene.is_regulator) regulators.push_back(gene.name);
  }
  require_usable_motifs(genes, regulators, *motifs, make_pruning_params(config), job);
}

}  // namespace

Regulons find_modules(const Network& network, const Dataset* dataset, const Config& config,
                      Job& job) {
  if (has_negative_scores(network))
    return find_modules(rank_by_magnitude(network, job), dataset, config, job);
  ModuleParams params = make_module_params(config);
  params.uses_edge_signs = network.has_correlation_signs || (config.is_auto(option::kModuleSigns) &&
                                                             network.has(EdgeStatistic::kSign));
  if (params.uses_edge_signs || dataset == nullptr)
    return find_modules(network, nullptr, params, job);
  const Dataset normalised = normalise(*dataset, config, job);
  return find_modules(network, &normalised, params, job);
}

Regulons prune_modules(const Regulons& modules, const MotifCollection& motifs, const Config& config,
                       Job& job) {
  return prune_modules(modules, motifs, make_pruning_params(config), job);
}

Regulons build_regulons(const Network& network, const Dataset& dataset,
                        const MotifCollection* motifs, const Config& config, Job& job) {
  if (has_negative_scores(network))
    return build_regulons(rank_by_magnitude(network, job), dataset, motifs, config, job);
  if (motifs == nullptr)
    return select_regulons(network, normalise(dataset, config, job), config, job);
  Regulons regulons =
      prune_modules(find_modules(network, &dataset, config, job), *motifs, config, job);
  regulons.require_items();
  return regulons;
}

// Normalising would not change a cell's ranking.
Table score_aucell(const Regulons& regulons, const Dataset& dataset, const ReadRow& read_row,
                   const Config& config, Job& job) {
  const AucellParams params{
      config.get_if_resolved(option::kAucThreshold), config.get(option::kGeneWeights),
      config.get_if_resolved(option::kTieSeed), config.get(option::kMinPresent)};
  return apply_format(compute_aucell(regulons, dataset, params, job, read_row), config);
}

Table score_activity(const Regulons& regulons, const Dataset& dataset, const Config& config,
                     Table* p_values, Job& job) {
  if (config.is(option::kScore, "aucell")) {
    if (p_values != nullptr)
      fail(Status::kInvalidOption, "aucell has no p-values; set option 'score' to ulm or mlm");
    return score_aucell(regulons, dataset, nullptr, config, job);
  }
  const Dataset normalised = normalise(dataset, config, job);
  Table table = compute_linear_activity(
      regulons, normalised, {config.is(option::kScore, "mlm"), config.get(option::kMinTargets)},
      p_values, job);
  if (normalised.scaling != dataset.scaling)
    table.summary.insert(0, "Normalised the counts, and took log(1 + x); see option 'counts'\n");
  if (p_values != nullptr) *p_values = apply_format(std::move(*p_values), config);
  return apply_format(std::move(table), config);
}

WorkflowResult run_workflow(const Dataset& dataset, const MotifCollection* motifs, Config config,
                            Job& job) {
  constexpr int32_t kTopPerTarget = 50;  // the most that a default rule for modules takes
  require_usable_inputs(dataset, motifs, config, job);
  if (config.get(option::kTopPerTarget) == 0) config.set(option::kTopPerTarget, kTopPerTarget);
  WorkflowResult result;
  result.network = infer_with_checkpoint(dataset, nullptr, config, result.resumed, job);
  result.regulons = build_regulons(result.network, dataset, motifs, config, job);
  result.activity = score_activity(result.regulons, dataset, config, nullptr, job);
  const auto groups = dataset.samples.get<Categories>("group");
  if (!std::ranges::all_of(groups, &std::string::empty))
    result.specificity = compute_specificity(result.activity, groups);
  return result;
}

}  // namespace grnwood
