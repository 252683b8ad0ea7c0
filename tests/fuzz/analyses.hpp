// Runs the analyses that follow reading, so that the fuzz targets reach them with unusual inputs.
#pragma once

#include <vector>

#include "target.hpp"

// An output parameter that frees the handle that it receives.
template <class Handle, void (*kFree)(Handle*)>
class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() { kFree(handle_); }

  Handle* get() const { return handle_; }
  Handle** get_address() { return &handle_; }

 private:
  Handle* handle_ = nullptr;
};

using TableOutput = Output<grnwood_table, grnwood_table_free>;

// Aborts unless the library loads the bytes that it writes for `handle`.
template <auto kToBytes, auto kFromBytes, auto kFree, class Handle>
void require_round_trip(const Handle* handle) {
  int64_t size = 0;
  try_call(kToBytes, handle, nullptr, 0, &size);
  std::string bytes(size, '\0');
  try_call(kToBytes, handle, bytes.data(), size, &size);
  Output<Handle, kFree> copy;
  if (!try_call(kFromBytes, bytes.data(), size, copy.get_address())) std::abort();
}

// Gives the samples these labels in turn.
inline void set_cyclic_column(grnwood_dataset* dataset, const char* role,
                              std::vector<const char*> labels) {
  int64_t sample_count = 0;
  grnwood_dataset_size(dataset, &sample_count, nullptr, nullptr, nullptr);
  const size_t period = labels.size();
  while (std::ssize(labels) < sample_count) labels.push_back(labels[labels.size() - period]);
  if (!try_call(grnwood_dataset_set_text_column, dataset, role, role, labels.data(), sample_count))
    std::abort();
}

// Simulated counts with groups, batches, guides, a covariate and a prior.
inline const grnwood_dataset* get_annotated_dataset() {
  static const grnwood_dataset* const kDataset = [] {
    const Config config = make_small_config();
    set_options(config.get(), {{"genes", "6"}, {"cells", "48"}, {"zeros", "0.4"}});
    grnwood_dataset* dataset = nullptr;
    Output<grnwood_network, grnwood_network_free> truth;
    if (!try_call(grnwood_dataset_simulate, config.get(), nullptr, &dataset, truth.get_address()) ||
        !try_call(grnwood_dataset_set_prior, dataset, truth.get()))
      std::abort();
    set_cyclic_column(dataset, "group", {"a", "a", "b", "b"});
    set_cyclic_column(dataset, "batch", {"x", "y"});
    set_cyclic_column(dataset, "guide", {"", "G1", "U"});
    set_cyclic_column(dataset, "covariate", {"1", "2", "4", "3", "0"});
    return dataset;
  }();
  return kDataset;
}

// Options under which a dataset of a few genes, with the groups a and b, reaches every analysis.
inline Config make_analysis_config() {
  Config config = make_small_config();
  set_options(config.get(), {{"between", "a,b"},
                             {"min-genes", "1"},
                             {"regulon-fdr", "1"},
                             {"auc-threshold", "0.6"},
                             {"min-targets", "1"},
                             {"all-regulators", "true"}});
  return config;
}

inline void run_perturbation(const grnwood_model* model, const grnwood_dataset* dataset,
                             const grnwood_config* config, grnwood_monitor* monitor) {
  TableOutput shifts, deviations, ranking;
  try_call(grnwood_model_perturb, model, dataset, config, monitor, shifts.get_address(),
           deviations.get_address(), ranking.get_address());
}

inline void run_workflow_and_comparison(const grnwood_dataset* dataset,
                                        const grnwood_config* config, grnwood_monitor* monitor) {
  TableOutput activity, specificity, changes, rewiring;
  try_call(grnwood_workflow_run, dataset, nullptr, config, monitor, nullptr, nullptr,
           activity.get_address(), specificity.get_address());
  try_call(grnwood_dataset_compare, dataset, config, monitor, changes.get_address(),
           rewiring.get_address());
}
