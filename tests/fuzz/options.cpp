// An input is lines of a key, a space and a value. The accepted options are then used for a run.
#include <array>
#include <chrono>
#include <sstream>

#include "analyses.hpp"

namespace {

using Clock = std::chrono::steady_clock;

// Options may validly request a long run.
int32_t cancel_at_deadline(void* deadline, const char* /*stage*/, double /*fraction*/,
                           double /*seconds_left*/) {
  return static_cast<int32_t>(Clock::now() > *static_cast<Clock::time_point*>(deadline));
}

// They may also validly request a large amount of memory, or create files.
bool is_within_budget(const std::string& key, const std::string& value) {
  for (const char* size_option : {"threads", "trees", "boosting-trees", "repeats", "candidates",
                                  "draws", "resamples", "shuffles", "grid-points"}) {
    if (key == size_option && std::strtod(value.c_str(), nullptr) > 9) return false;
  }
  return key != "checkpoint";
}

void run_model_steps(const grnwood_dataset* dataset, const grnwood_config* config,
                     grnwood_monitor* monitor) {
  grnwood_model* model = nullptr;
  if (!try_call(grnwood_model_train, dataset, nullptr, config, monitor, &model)) return;
  require_round_trip<grnwood_model_to_bytes, grnwood_model_from_bytes, grnwood_model_free>(model);
  run_perturbation(model, dataset, config, monitor);
  grnwood_table* table = nullptr;
  try_call(grnwood_model_predict, model, dataset, config, monitor, &table);
  grnwood_network* network = nullptr;
  grnwood_evaluation* evaluation = nullptr;
  if (try_call(grnwood_model_score, model, dataset, config, monitor, &network)) {
    require_round_trip<grnwood_network_to_bytes, grnwood_network_from_bytes, grnwood_network_free>(
        network);
    try_call(grnwood_network_evaluate, network, network, config, monitor, &evaluation);
    try_call(grnwood_network_write, network, write_temporary_file("edges", "").c_str(), config,
             monitor);
  }
  grnwood_evaluation_free(evaluation);
  grnwood_network_free(network);
  grnwood_table_free(table);
  grnwood_model_free(model);
}

}  // namespace

void run_fuzz_input(std::string_view input) {
  static const auto kDatasets = [] {
    std::array<grnwood_dataset*, 2> datasets{};
    const Config config = make_small_config();
    grnwood_dataset_simulate(config.get(), nullptr, datasets.data(), nullptr, nullptr);
    set_options(
        config.get(),
        {{"series", "2"}, {"time-points", "5"}, {"with-knockouts", "true"}, {"zeros", "0.4"}});
    grnwood_dataset_simulate(config.get(), nullptr, &datasets[1], nullptr, nullptr);
    for (grnwood_dataset* dataset : datasets) set_cyclic_column(dataset, "group", {"a", "b"});
    return datasets;
  }();
  const Config config = make_analysis_config();
  std::istringstream lines{std::string(input)};
  for (std::string key, value; lines >> key && lines.get() && std::getline(lines, value);) {
    // Stop at the first rejected option: finding the nearest key takes longer than a run.
    if (is_within_budget(key, value) &&
        !try_call(grnwood_config_set, config.get(), key.c_str(), value.c_str()))
      break;
  }
  for (const grnwood_dataset* dataset :
       std::array<const grnwood_dataset*, 3>{kDatasets[0], kDatasets[1], get_annotated_dataset()}) {
    Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(500);
    grnwood_monitor* monitor = nullptr;
    grnwood_monitor_new(cancel_at_deadline, &deadline, &monitor, nullptr);
    grnwood_dataset* prepared = nullptr;
    if (try_call(grnwood_dataset_prepare, dataset, nullptr, nullptr, 0, config.get(), nullptr,
                 &prepared)) {
      run_model_steps(prepared, config.get(), monitor);
      run_workflow_and_comparison(prepared, config.get(), monitor);
    }
    grnwood_dataset_free(prepared);
    grnwood_monitor_free(monitor);
  }
}
