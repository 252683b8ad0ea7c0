#include "scoring/postprocess.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "base/sort.hpp"
#include "numerics/significance.hpp"

namespace grnwood {
namespace {

// Calls use(edges) for each target's run of `edges`, and returns the number of targets.
template <class Use>
double for_each_target(std::span<Edge> edges, const Use& use) {
  double target_count = 0;
  for (; !edges.empty(); ++target_count) {
    const auto end = std::ranges::upper_bound(edges, edges[0].target, {}, &Edge::target);
    use(std::span(edges.begin(), end));
    edges = {end, edges.end()};
  }
  return target_count;
}

void sort_by_target(std::vector<Edge>& edges, const Job& job) {
  sort_by(
      edges, [](const Edge& edge) { return std::tuple(edge.target, -edge.score, edge.regulator); },
      job);
}

// A regulator's hub score is the root mean square of its scores over the targets, relative to that
// of all regulators. A pseudocount of targets, for which it is average, shrinks that toward 1.
class HubWeights {
 public:
  HubWeights(const PostprocessParams& params, size_t gene_count)
      : params_(params), squares_(gene_count) {}

  // In order of target, which fixes the order of the sums.
  void add_target(std::span<const Edge> edges) {
    const double unit = params_.hub_relative ? std::ranges::max(edges, {}, &Edge::score).score : 1;
    for (const Edge& edge : edges) squares_[edge.regulator] += std::pow(edge.score / unit, 2);
  }

  // One per gene.
  std::vector<double> compute_factors(double target_count) const {
    double total = 0;
    double regulator_count = 0;
    for (const double sum : squares_) {
      total += sum;
      regulator_count += static_cast<double>(sum > 0);
    }
    std::vector<double> factors(squares_.size(), 1);
    if (total == 0 || !std::isfinite(total)) return factors;
    const double pseudocount = params_.hub_shrinkage / target_count;
    std::ranges::transform(squares_, factors.begin(), [&](double sum) {
      return std::pow((sum * regulator_count / total + pseudocount) / (1 + pseudocount),
                      params_.hub_weight / 2);
    });
    return factors;
  }

 private:
  const PostprocessParams& params_;
  std::vector<double> squares_;
};

// Gives each edge its hub weight and its false discovery rate.
struct EdgeFinisher {
  // Takes the edges by descending `fdr`, which is negative without shuffles. Returns whether this
  // one passes the maximum rate.
  bool finish_edge(Edge& edge) {
    edge.score *= factors[edge.regulator];
    if (edge.fdr >= 0) edge.fdr = static_cast<float>(rule.adjust_next(edge.fdr));
    return max_fdr == 0 || edge.fdr <= max_fdr;
  }

  std::vector<double> factors;
  StepUpRule rule;
  double max_fdr;
};

void keep_top_edges_per_target(std::vector<Edge>& edges, int64_t count, const Job& job) {
  sort_by_target(edges, job);
  for_each_target(edges, [&](std::span<Edge> target_edges) {
    for (Edge& edge : target_edges.subspan(std::min(count, std::ssize(target_edges))))
      edge.regulator = -1;
  });
  std::erase_if(edges, [](const Edge& edge) { return edge.regulator < 0; });
}

void apply_limits(std::vector<Edge>& edges, const PostprocessParams& params, const Job& job) {
  if (params.top_per_target < std::ssize(edges))
    keep_top_edges_per_target(edges, params.top_per_target, job);
  keep_top_edges(edges, job, params.top);
}

}  // namespace

void postprocess_network(Network& network, const Job& job) {
  std::vector<Edge>& edges = network.edges;
  if (network.needs_postprocessing()) return keep_top_edges(edges, job);
  const PostprocessParams params = network.get_postprocess_params();
  if (!params.needs_all_targets()) return keep_top_edges(edges, job, params.top);
  sort_by_target(edges, job);
  HubWeights hubs(params, network.genes.size());
  const double target_count =
      for_each_target(edges, std::bind_front(&HubWeights::add_target, &hubs));
  EdgeFinisher finisher{
      hubs.compute_factors(target_count), {std::ssize(edges), target_count}, params.max_fdr};
  sort_by(
      edges, [](const Edge& edge) { return -edge.fdr; }, job);
  for (Edge& edge : edges) {
    if (!finisher.finish_edge(edge)) edge.regulator = -1;
  }
  std::erase_if(edges, [](const Edge& edge) { return edge.regulator < 0; });
  apply_limits(edges, params, job);
}

void postprocess_network(Network& network, const EdgeSpool& spool, const Job& job) {
  const PostprocessParams params = network.get_postprocess_params();
  HubWeights hubs(params, network.genes.size());
  if (params.hub_weight != 0) {
    spool.for_each_target([&](std::span<const Edge> edges) {
      job.check_cancelled();
      hubs.add_target(edges);
    });
  }
  const auto target_count = static_cast<double>(spool.target_count());
  EdgeFinisher finisher{
      hubs.compute_factors(target_count), {spool.edge_count(), target_count}, params.max_fdr};
  // An edge that the limits drop from a part of the edges is also dropped from all of them.
  const double max_count = std::min(static_cast<double>(params.top),
                                    static_cast<double>(params.top_per_target) * target_count);
  spool.for_each_by_descending_fdr([&](Edge edge) {
    job.check_cancelled();
    if (finisher.finish_edge(edge)) network.edges.push_back(edge);
    if (static_cast<double>(network.edges.size()) >= 2 * max_count)
      apply_limits(network.edges, params, job);
  });
  apply_limits(network.edges, params, job);
}

}  // namespace grnwood
