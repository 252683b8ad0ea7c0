#include "capi/guard.hpp"
#include "methods/mic_params.hpp"
#include "numerics/statistics.hpp"
#include "preprocess/batch_correction.hpp"
#include "preprocess/sample_order.hpp"
#include "workflow/prepare.hpp"

using namespace grnwood;
using namespace grnwood::capi;

namespace {

std::vector<int32_t> select_samples(int64_t count, const Config& config) {
  return select_mic_samples(make_index_range(count),
                            config.get_if_resolved(option::kMicSamples).value_or(0),
                            config.get(option::kSeed));
}

}  // namespace

grnwood_status grnwood_mic_pair(const double* x, const double* y, int64_t count,
                                const grnwood_config* config, grnwood_monitor* monitor, double* mic,
                                grnwood_error** error) {
  return guard(error, [&] {
    double& out = require_non_null(mic, "mic");
    require_count(count, kMaxSampleCount, "count");
    if (count < 2) fail_data("MIC needs at least two samples");
    const Config& options = get_config(config);
    const std::vector<int32_t> samples = select_samples(count, options);
    const auto make_ordering = [&](const double* values, const char* name) {
      const std::vector<double> all(&require_non_null(values, name), values + count);
      const auto bad =
          std::ranges::find_if_not(all, [](double value) { return std::isfinite(value); });
      if (bad != all.end()) fail_data("value ", bad - all.begin(), " of '", name, "' is ", *bad);
      return Ordering(gather_values(all, samples));
    };
    const auto work = [&](Job& job) {
      out = Mic(static_cast<int32_t>(samples.size()), make_mic_params(options), job)
                .compute_score(make_ordering(x, "x"), make_ordering(y, "y"));
    };
    if (monitor != nullptr) return run_job(config, monitor, work);
    Job job;  // a pair takes less time than starting a thread
    work(job);
  });
}

grnwood_status grnwood_mic_table(const grnwood_dataset* dataset, const grnwood_config* config,
                                 grnwood_monitor* monitor, grnwood_table** table,
                                 grnwood_error** error) {
  return guard(error, [&] {
    make_in_job(config, monitor, require_non_null(table, "table"), [&](Job& job) {
      const Config& options = get_config(config);
      Dataset data = sort_samples(apply_input_options(get_dataset(dataset), options, job), job);
      if (data.sample_count() < 2) fail_data("MIC needs at least two samples");
      correct_batches(data, make_index_range(data.sample_count()), job);
      Table values = compute_mic_table(data, select_samples(data.sample_count(), options),
                                       make_mic_params(options), job);
      return grnwood_table{std::move(values), OutputKind::kMic, data.input_paths};
    });
  });
}
