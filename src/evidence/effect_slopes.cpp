#include "evidence/effect_slopes.hpp"

#include "numerics/statistics.hpp"

namespace grnwood {
namespace {

constexpr int64_t kEffectCount = 5;

// Returns their sum of squares.
double centre_values(std::vector<float>& values) {
  const double mean = compute_mean(values);
  double squares = 0;
  for (float& value : values) {
    value = static_cast<float>(value - mean);
    squares += double{value} * value;
  }
  return squares;
}

}  // namespace

EffectEstimator::EffectEstimator(const TrainingData& data, const ResponseParams& params)
    : data_(data),
      responses_(data.dataset, data.samples, params),
      depth_corrector_(data.make_depth_corrector()),
      knockout_samples_(data.dataset.gene_count()) {
  const auto knockouts = data.dataset.samples.get<GeneLists>("knockout");
  for (int32_t sample = 0; sample < std::ssize(knockouts); ++sample) {
    for (const int32_t gene : knockouts[sample]) {
      if (!data.dataset.genes[gene].is_unmeasured) knockout_samples_[gene].push_back(sample);
    }
  }
}

// The level toward which the gene is moving: its level plus its rate over the decay.
std::vector<float> EffectEstimator::compute_steady_levels(int32_t gene, double decay,
                                                          std::span<const int32_t> samples) const {
  constexpr double kMinDecayPerStep = 0.25;  // a lower one would magnify the rates' noise
  if (responses_.series().empty())
    return gather_values(depth_corrector_.correct_values(gene), samples);
  decay = std::max(decay, kMinDecayPerStep / responses_.median_step());
  std::vector<float> levels = responses_.compute_responses(gene, decay, samples);
  for (float& level : levels) level = static_cast<float>(level / decay);
  return levels;
}

std::vector<int32_t> EffectEstimator::select_columns(
    int32_t gene, std::span<const std::vector<double>> rankings) const {
  std::vector<int32_t> columns;
  for (const std::vector<double>& scores : rankings) {
    std::ranges::copy_if(select_top(data_.list_columns(gene), kEffectCount, scores),
                         std::back_inserter(columns),
                         [&](int32_t column) { return scores[column] > 0; });
  }
  std::ranges::sort(columns);
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  return columns;
}

// Each slope is fitted alone. On DREAM4 that predicts knockouts better than a joint ridge fit, in
// which false regulators take over part of a true one's effect.
Evidence EffectEstimator::estimate_effects(int32_t gene, double decay,
                                           std::span<const std::vector<double>> rankings) const {
  const std::vector<int32_t> samples =
      select_unperturbed(data_.perturbed_genes, responses_.samples(), gene);
  Evidence evidence{.name = kEffectEvidence,
                    .values = std::vector<double>(rankings[0].size()),
                    .directions = std::vector<float>(rankings[0].size()),
                    .model_count = std::max(static_cast<int32_t>(samples.size()), 1)};
  std::vector<float> levels = compute_steady_levels(gene, decay, samples);
  const double level_squares = centre_values(levels);
  for (const int32_t column : select_columns(gene, rankings)) {
    const int32_t regulator = data_.regulators[column];
    std::vector<float> values = data_.dataset.compute_regulator_values(regulator);
    // An edited gene may still be transcribed.
    for (const int32_t sample : knockout_samples_[regulator]) values[sample] = 0;
    values = gather_values(values, samples);
    const double squares = centre_values(values);
    const double products = std::inner_product(values.begin(), values.end(), levels.begin(), 0.0,
                                               std::plus{}, std::multiplies<double>{});
    const double correlation = products / std::sqrt(squares * level_squares);
    if (!std::isfinite(correlation)) continue;
    evidence.values[column] = products / squares;
    evidence.directions[column] = static_cast<float>(correlation);
  }
  return evidence;
}

}  // namespace grnwood
