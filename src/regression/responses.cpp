#include "regression/responses.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "numerics/statistics.hpp"

namespace grnwood {
namespace {

float find_min_value(const Dataset& dataset, const std::vector<std::vector<int32_t>>& series) {
  float minimum = INFINITY;
  for (int32_t gene = 0; gene < dataset.gene_count(); ++gene) {
    if (dataset.genes[gene].is_covariate) continue;
    const std::vector<float> values = dataset.values(gene);
    for (const std::vector<int32_t>& points : series) {
      for (const int32_t sample : points) minimum = std::min(minimum, values[sample]);
    }
  }
  return minimum;
}

}  // namespace

Regression limit_samples(Regression regression, int64_t count) {
  const int64_t size = std::ssize(regression.samples);
  if (count == 0 || size <= count) return regression;
  std::vector<int32_t> kept(count);
  for (int64_t i = 0; i < count; ++i)
    kept[i] = static_cast<int32_t>((2 * i + 1) * size / (2 * count));
  Regression limited{gather_values(regression.samples, kept),
                     gather_values(regression.responses, kept)};
  if (!regression.weight_factors.empty())
    limited.weight_factors = gather_values(regression.weight_factors, kept);
  return is_nonconstant(limited.responses) ? limited : regression;
}

Responses::Responses(const Dataset& dataset, std::vector<int32_t> samples,
                     const ResponseParams& params)
    : dataset_(dataset), rate_(params.rate), lag_(params.lag), samples_(std::move(samples)) {
  if (rate_ == Rate::kZero) return;
  times_ = dataset.samples.get<Reals>("time");
  series_ = dataset.time_series();
  if (!series_.empty()) min_series_value_ = find_min_value(dataset, series_);
  std::vector<double> steps;
  std::vector<bool> is_at_end(dataset.sample_count());
  for (const std::vector<int32_t>& points : series_) {
    std::vector<double> times;
    for (size_t k = 0; k < points.size(); ++k) {
      times.push_back(get_time(points[k]));
      if (k > 0) steps.push_back(times[k] - times[k - 1]);
      is_at_end[points[k]] = rate_ == Rate::kForwardDifference && k + lag_ >= points.size();
    }
    if (rate_ == Rate::kLocalSlope) smoothers_.emplace_back(times, times, params.slope_point_count);
  }
  if (!steps.empty()) median_step_ = compute_quantile(steps, 0.5);
  std::erase_if(samples_, [&](int32_t sample) { return is_at_end[sample]; });
  if (samples_.empty()) fail_data("no time series is longer than option 'lag', which is ", lag_);
}

std::vector<double> Responses::compute_rates(const std::vector<float>& values) const {
  std::vector<double> rates(values.size());
  for (size_t index = 0; index < series_.size(); ++index) {
    const std::vector<int32_t>& points = series_[index];
    if (rate_ == Rate::kLocalSlope) {
      const std::vector<Trend> trends = smoothers_[index].fit(gather_values(values, points));
      for (size_t k = 0; k < points.size(); ++k) rates[points[k]] = trends[k].slope;
      continue;
    }
    for (size_t k = 0; k + lag_ < points.size(); ++k) {
      const int32_t now = points[k];
      const int32_t later = points[k + lag_];
      rates[now] = (double{values[later]} - values[now]) / (get_time(later) - get_time(now));
    }
  }
  return rates;
}

std::vector<float> Responses::compute_responses(int32_t gene, double decay,
                                                std::span<const int32_t> samples) const {
  const std::vector<float> values = dataset_.values(gene);
  const std::vector<double> rates = compute_rates(values);
  std::vector<float> responses;
  responses.reserve(samples.size());
  for (const int32_t sample : samples) {
    const double response = rates[sample] + decay * values[sample];
    if (!is_usable(response)) {
      fail_data("gene ", quote(dataset_.genes[gene].name),
                " has a rate of change that is out of range in sample ",
                quote(dataset_.samples.names[sample]), "; check the times and the decay");
    }
    responses.push_back(static_cast<float>(response));
  }
  return responses;
}

}  // namespace grnwood
