// An input is a letter for its format, and a file of regulons, of motif annotations or of ranks.
#include <grnwood/feather.h>

#include <map>

#include "analyses.hpp"

namespace {

void prune_with(const std::string& annotations, const std::string& database) {
  const Config config = make_small_config();
  grnwood_config_set(config.get(), "nes-threshold", "0", nullptr);
  grnwood_motifs* motifs = nullptr;
  grnwood_regulons* modules = nullptr;
  grnwood_regulons* pruned = nullptr;
  try_call(grnwood_regulons_read, write_temporary_file("modules.gmt", "A\t\tA\tB\tC\n").c_str(),
           nullptr, &modules);
  if (try_call(grnwood_motifs_read, annotations.c_str(), nullptr, nullptr, &motifs) &&
      try_call(grnwood_feather_add_rankings, motifs, database.c_str()))
    try_call(grnwood_regulons_prune, modules, motifs, config.get(), nullptr, &pruned);
  grnwood_regulons_free(pruned);
  grnwood_regulons_free(modules);
  grnwood_motifs_free(motifs);
}

void score_activities(const grnwood_regulons* regulons) {
  const Config config = make_analysis_config();
  for (const char* score : {"aucell", "ulm", "mlm"}) {
    set_options(config.get(), {{"score", score}, {"gene-weights", "true"}});
    TableOutput activity, p_values, thresholds, binary;
    if (try_call(grnwood_activity_score, regulons, get_annotated_dataset(), config.get(), nullptr,
                 activity.get_address(), score[0] == 'a' ? nullptr : p_values.get_address()))
      try_call(grnwood_activity_binarise, activity.get(), config.get(), nullptr,
               thresholds.get_address(), binary.get_address());
  }
}

}  // namespace

void run_fuzz_input(std::string_view input) {
  static const std::map<char, const char*> kNames{{'g', "x.gmt"},  {'j', "x.json"},
                                                  {'y', "x.yaml"}, {'t', "x.csv"},
                                                  {'a', "x.tbl"},  {'f', "x.feather"}};
  if (input.empty() || !kNames.contains(input[0])) return;
  const std::string path = write_temporary_file(kNames.at(input[0]), input.substr(1));
  if (input[0] == 'a') return prune_with(path, path);
  if (input[0] == 'f') {
    return prune_with(
        write_temporary_file("motifs.tbl",
                             "#motif_id\tgene_name\tmotif_similarity_qvalue\torthologous_"
                             "identity\tdescription\nm0\tA\t0\t1\tdirect\n"),
        path);
  }
  grnwood_regulons* regulons = nullptr;
  if (!try_call(grnwood_regulons_read, path.c_str(), nullptr, &regulons)) return;
  for (const char* name : {"copy.gmt", "copy.yaml", "copy.csv"})
    try_call(grnwood_regulons_write, regulons, write_temporary_file(name, "").c_str(), nullptr);
  score_activities(regulons);
  grnwood_regulons_free(regulons);
}
