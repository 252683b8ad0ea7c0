// An input is a saved model, network or dataset. It is loaded unchanged, and with recomputed
// checksums, since otherwise nearly every mutation would fail the checksum test.
#include <zlib.h>

#include <array>
#include <cstring>

#include "analyses.hpp"

namespace {

std::string fix_checksums(std::string file) {
  constexpr uint32_t kEndChunkKind = 8;
  auto* bytes = reinterpret_cast<Bytef*>(file.data());
  uint32_t file_checksum = 0;
  for (size_t offset = 12; offset + 16 <= file.size();) {
    std::array<uint32_t, 2> size_and_kind{};
    std::memcpy(size_and_kind.data(), bytes + offset, 8);
    const auto [size, kind] = size_and_kind;
    if (size > file.size() - offset - 16) break;
    if (kind == kEndChunkKind && size == 5) std::memcpy(bytes + offset + 17, &file_checksum, 4);
    const auto crc =
        static_cast<uint32_t>(crc32(crc32(0, bytes + offset, 12), bytes + offset + 16, size));
    std::memcpy(bytes + offset + 12, &crc, 4);
    file_checksum = crc32(file_checksum, bytes + offset + 12, 4);
    offset += 16 + size_t{size};
  }
  return file;
}

void exercise_model(const grnwood_model* model) {
  static const grnwood_dataset* const kDataset = [] {
    grnwood_dataset* dataset = nullptr;
    grnwood_dataset_simulate(make_small_config().get(), nullptr, &dataset, nullptr, nullptr);
    return dataset;
  }();
  const Config config = make_small_config();
  grnwood_config_set(config.get(), "draws", "0", nullptr);
  for (const char* importance : {"auto", "split-count", "random-input"}) {
    grnwood_config_set(config.get(), "importance", importance, nullptr);
    grnwood_network* network = nullptr;
    try_call(grnwood_model_score, model, importance[0] == 'r' ? kDataset : nullptr, config.get(),
             nullptr, &network);
    grnwood_network_free(network);
  }
  set_options(config.get(), {{"importance", "auto"}, {"all-regulators", "true"}});
  for (const grnwood_dataset* dataset : {kDataset, get_annotated_dataset()}) {
    TableOutput predictions;
    Output<grnwood_network, grnwood_network_free> network;
    try_call(grnwood_model_predict, model, dataset, config.get(), nullptr,
             predictions.get_address());
    try_call(grnwood_model_score, model, dataset, config.get(), nullptr, network.get_address());
    run_perturbation(model, dataset, config.get(), nullptr);
  }
}

}  // namespace

void run_fuzz_input(std::string_view input) {
  for (const std::string& file : {std::string(input), fix_checksums(std::string(input))}) {
    grnwood_model* model = nullptr;
    if (try_call(grnwood_model_from_bytes, file.data(), std::ssize(file), &model))
      exercise_model(model);
    grnwood_model_free(model);
    grnwood_network* network = nullptr;
    grnwood_network* merged = nullptr;
    if (try_call(grnwood_network_from_bytes, file.data(), std::ssize(file), &network)) {
      try_call(grnwood_network_merge, &network, 1, nullptr, &merged);
    }
    grnwood_network_free(merged);
    grnwood_network_free(network);
    grnwood_dataset* dataset = nullptr;
    if (try_call(grnwood_dataset_from_bytes, file.data(), std::ssize(file), &dataset))
      run_workflow_and_comparison(dataset, make_analysis_config().get(), nullptr);
    grnwood_dataset_free(dataset);
  }
}
