// An input is sections separated by form feeds. Each is a letter for its role, and a text file.
#include <map>
#include <vector>

#include "analyses.hpp"

void run_fuzz_input(std::string_view input) {
  static const std::map<char, const char*> kRoles{
      {'e', "expression"},  {'p', "pseudotime"}, {'s', "steady-state"}, {'t', "time-series"},
      {'k', "knockouts"},   {'r', "regulators"}, {'w', "weights"},      {'c', "covariates"},
      {'d', "decay-rates"}, {'g', "groups"},     {'b', "batch"},        {'u', "guides"},
      {'i', "prior"},       {'o', "knockdowns"}, {'x', "targets"}};
  const Config config = make_analysis_config();
  std::map<char, std::string> files;
  while (!input.empty()) {
    const std::string_view section = take_section(input);
    if (section.empty() || section[0] < 'a' || section[0] > 'z') continue;
    files[section[0]] = write_temporary_file(std::string(1, section[0]).c_str(), section.substr(1));
  }
  if (!files.contains('g')) set_options(config.get(), {{"between", ""}});
  // An empty section turns on the evidence that otherwise needs hundreds of genes.
  if (files.contains('z')) set_options(config.get(), {{"linear-weight", "0.9"}, {"score", "ulm"}});
  grnwood_network* network = nullptr;
  if (files.contains('n')) try_call(grnwood_network_read, files['n'].c_str(), nullptr, &network);
  grnwood_network* merged = nullptr;
  if (network != nullptr) {
    require_round_trip<grnwood_network_to_bytes, grnwood_network_from_bytes, grnwood_network_free>(
        network);
    try_call(grnwood_network_merge, &network, 1, nullptr, &merged);
  }
  grnwood_network_free(merged);
  grnwood_network_free(network);

  std::vector<const char*> roles;
  std::vector<const char*> paths;
  for (const auto& [letter, path] : files) {
    if (!kRoles.contains(letter)) continue;
    roles.push_back(kRoles.at(letter));
    paths.push_back(path.c_str());
  }
  grnwood_dataset* dataset = nullptr;
  if (!try_call(grnwood_dataset_read, roles.data(), paths.data(), std::ssize(roles), config.get(),
                nullptr, &dataset))
    return;
  require_round_trip<grnwood_dataset_to_bytes, grnwood_dataset_from_bytes, grnwood_dataset_free>(
      dataset);
  grnwood_labels* labels = nullptr;
  if (files.contains('l'))
    try_call(grnwood_labels_read, dataset, files['l'].c_str(), nullptr, &labels);
  int64_t gene_count = 0;
  grnwood_dataset_size(dataset, nullptr, &gene_count, nullptr, nullptr);
  grnwood_model* model = nullptr;
  if (gene_count < 10 &&
      try_call(grnwood_model_train, dataset, labels, config.get(), nullptr, &model)) {
    require_round_trip<grnwood_model_to_bytes, grnwood_model_from_bytes, grnwood_model_free>(model);
    run_perturbation(model, dataset, config.get(), nullptr);
    run_workflow_and_comparison(dataset, config.get(), nullptr);
  }
  grnwood_model_free(model);
  grnwood_labels_free(labels);
  grnwood_dataset_free(dataset);
}
