/* Labels simulated cells, trains on them and saves the model as the first argument. Then loads the
 * second argument, and scores it by another measure. */
#include <grnwood/grnwood.h>
#include <stdio.h>
#include <stdlib.h>

static grnwood_error* error;

static void check(grnwood_status status) {
  if (status == GRNWOOD_OK) return;
  fprintf(stderr, "%s\n", grnwood_error_message(error));
  exit(1);
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  grnwood_config* config;
  grnwood_dataset* cells;
  grnwood_labels* labels;
  grnwood_model* model;
  grnwood_network* network;
  check(grnwood_config_new(&config, &error));
  check(grnwood_config_set(config, "genes", "10", &error));
  check(grnwood_config_set(config, "method", "sign-guided", &error));
  check(grnwood_config_set(config, "trees", "50", &error));
  check(grnwood_dataset_simulate(config, NULL, &cells, NULL, &error));
  check(grnwood_labels_compute(cells, config, NULL, &labels, &error));
  check(grnwood_model_train(cells, labels, config, NULL, &model, &error));
  check(grnwood_model_save(model, argv[1], NULL, &error));
  grnwood_model_free(model);

  check(grnwood_model_load(argv[2], NULL, &model, &error));
  check(grnwood_config_set(config, "importance", "variance", &error));
  check(grnwood_model_score(model, NULL, config, NULL, &network, &error));
  for (int64_t i = 0; i < 5; ++i) {
    int64_t regulator, target;
    const char *from, *to;
    double score;
    check(grnwood_network_edges(network, i, 1, &regulator, &target, &score, &error));
    check(grnwood_network_gene_name(network, regulator, &from, &error));
    check(grnwood_network_gene_name(network, target, &to, &error));
    printf("%s -> %s %.17g\n", from, to, score);
  }

  grnwood_network_free(network);
  grnwood_model_free(model);
  grnwood_labels_free(labels);
  grnwood_dataset_free(cells);
  grnwood_config_free(config);
  return 0;
}
