#include "data/prior.hpp"

#include <algorithm>
#include <bit>

#include "base/error.hpp"
#include "base/random.hpp"
#include "data/name_index.hpp"
#include "numerics/statistics.hpp"

namespace grnwood {
namespace {

constexpr int64_t kMaxUnmeasuredCount = 30'000;

// The edges of a prior whose target is a gene of the dataset, and its regulators among those.
struct PriorMatch {
  PriorMatch(const Network& prior, const Dataset& dataset)
      : genes(match_network_genes(prior, dataset.gene_names())), is_regulator(prior.genes.size()) {
    for (const Edge& edge : prior.edges) {
      if (genes[edge.target] == kNoMatch || dataset.genes[genes[edge.target]].is_covariate)
        continue;
      edges.push_back(edge);
      is_regulator[edge.regulator] = true;
    }
    for (size_t index = 0; index < genes.size(); ++index) {
      if (is_regulator[index] && genes[index] == kNoMatch) unmeasured.push_back(prior.genes[index]);
    }
  }

  std::vector<int32_t> genes;  // per gene of the prior: its index in the dataset, or kNoMatch
  std::vector<Edge> edges;
  std::vector<bool> is_regulator;
  std::vector<std::string> unmeasured;
};

std::vector<std::string> list_targets(const Network& network, std::span<const Edge> edges) {
  std::vector<bool> is_target(network.genes.size());
  for (const Edge& edge : edges) is_target[edge.target] = true;
  std::vector<int32_t> targets = make_index_range(std::ssize(is_target));
  std::erase_if(targets, [&](int32_t gene) { return !is_target[gene]; });
  return gather_values(network.genes, targets);
}

}  // namespace

void set_prior(Dataset& dataset, Network prior) {
  std::erase_if(prior.edges, [](const Edge& edge) { return edge.score == 0; });
  if (prior.edges.empty()) fail_data("the prior has no edges");
  separate_signs(prior.edges);
  const PriorMatch match(prior, dataset);
  const std::vector<std::string> targets = list_targets(prior, prior.edges);
  if (match.edges.empty()) {
    fail_data("no target of the prior is in the data: the prior has ", quote_list(targets),
              "; the data has ", quote_list(dataset.gene_names()));
  }
  if (std::ssize(match.unmeasured) > kMaxUnmeasuredCount) {
    fail(Status::kLimit, "the prior has ", match.unmeasured.size(),
         " regulators that are not in the data, such as ", quote_list(match.unmeasured),
         "; the limit is ", kMaxUnmeasuredCount);
  }
  dataset.notes.push_back(concat(
      "Prior: ", match.edges.size(), " of ", format_count(std::ssize(prior.edges), "edge"), " and ",
      list_targets(prior, match.edges).size(), " of ", format_count(std::ssize(targets), "target"),
      " matched, with ", format_count(std::ranges::count(match.is_regulator, true), "regulator"),
      match.unmeasured.empty() ? "" : "; not measured: " + quote_list(match.unmeasured)));
  dataset.prior =
      std::make_shared<const Network>(Network{std::move(prior.genes), std::move(prior.edges)});
}

int32_t add_unmeasured_regulator(Dataset& dataset, const std::string& name, Entries values) {
  dataset.genes.push_back(
      {.name = name,
       .values = std::make_shared<const Column>(dataset.sample_count(), std::move(values)),
       .is_target = false,
       .is_covariate = true,
       .is_unmeasured = true});
  return dataset.gene_count() - 1;
}

std::vector<std::string> add_prior_regulators(Dataset& dataset) {
  if (!dataset.prior) return {};
  const PriorMatch match(*dataset.prior, dataset);
  for (size_t index = 0; index < match.genes.size(); ++index) {
    if (!match.is_regulator[index] || match.genes[index] == kNoMatch) continue;
    Gene& gene = dataset.genes[match.genes[index]];
    gene.is_unmeasured = gene.is_unmeasured || gene.values->is_constant();
  }
  for (const std::string& name : match.unmeasured) add_unmeasured_regulator(dataset, name);
  require_valid_names(dataset.gene_names(), "gene or regulator");
  return match.unmeasured;
}

PriorTable make_prior_table(const Dataset& dataset, std::span<const int32_t> regulators) {
  // Weights are relative to this quantile, so neither their unit nor an outlier matters.
  constexpr double kFullWeightQuantile = 0.9;
  std::vector<int32_t> columns(dataset.gene_count(), kNoMatch);
  for (int32_t column = 0; column < std::ssize(regulators); ++column)
    columns[regulators[column]] = column;
  PriorMatch match(*dataset.prior, dataset);
  std::erase_if(match.edges, [&](const Edge& edge) {
    return match.genes[edge.regulator] == kNoMatch ||
           columns[match.genes[edge.regulator]] == kNoMatch;
  });
  if (match.edges.empty()) {
    fail_data("no edge of the prior joins a regulator of this run, such as ",
              quote_list(gather_values(dataset.gene_names(), regulators)),
              ", to one of its genes; the prior has ", quote_list(dataset.prior->genes));
  }
  std::vector<double> scores;
  scores.reserve(match.edges.size());
  for (const Edge& edge : match.edges) scores.push_back(edge.score);
  const double full_weight = compute_quantile(scores, kFullWeightQuantile);
  PriorTable table(dataset.gene_count());
  for (const Edge& edge : match.edges) {
    const auto weight = static_cast<float>(std::clamp(edge.score / full_weight, 1e-6, 1.0));
    table[match.genes[edge.target]].push_back(
        {columns[match.genes[edge.regulator]], weight, edge.sign});
  }
  for (std::vector<PriorEdge>& edges : table) {
    // Of a repeated edge the heaviest stays, without a sign if the repeats disagree.
    std::ranges::sort(edges, {}, [](const PriorEdge& edge) {
      return std::tuple(edge.column, -edge.weight, edge.sign);
    });
    for (size_t first = 0, next = 0; next < edges.size(); ++next) {
      if (edges[next].column != edges[first].column) first = next;
      if (edges[next].sign != edges[first].sign) edges[first].sign = 0;
    }
    edges.erase(std::ranges::unique(edges, {}, &PriorEdge::column).begin(), edges.end());
  }
  return table;
}

uint64_t compute_prior_fingerprint(const Network& prior) {
  std::vector<uint64_t> names;
  names.reserve(prior.genes.size());
  for (const std::string& gene : prior.genes) names.push_back((RandomKey() / gene).get_bits());
  uint64_t sum = 0;  // in which the order of the edges does not matter
  for (const Edge& edge : prior.edges) {
    sum += (RandomKey(names[edge.regulator]) / names[edge.target] /
            std::bit_cast<uint64_t>(edge.score) / (edge.sign + 1))
               .get_bits();
  }
  return sum;
}

}  // namespace grnwood
