#include <algorithm>

#include "capi/guard.hpp"
#include "capi/outputs.hpp"
#include "io/label_file.hpp"
#include "methods/label_params.hpp"
#include "numerics/statistics.hpp"
#include "preprocess/batch_correction.hpp"
#include "preprocess/count_detection.hpp"
#include "workflow/prepare.hpp"

using namespace grnwood;
using namespace grnwood::capi;

namespace {

int32_t check_gene_index(const Labels& labels, int64_t gene, int64_t count) {
  require_equal_count(count, labels.dataset().samples.size(), "count");
  return check_index(gene, labels.dataset().genes.size(), "gene");
}

}  // namespace

grnwood_status grnwood_labels_compute(const grnwood_dataset* dataset, const grnwood_config* config,
                                      grnwood_monitor* monitor, grnwood_labels** labels,
                                      grnwood_error** error) {
  return guard(error, [&] {
    make_in_job(config, monitor, require_non_null(labels, "labels"), [&](Job& job) {
      const Config& options = get_config(config);
      Dataset prepared = apply_input_options(get_dataset(dataset), options, job);
      normalise_counts(prepared, options.get_if_resolved(option::kCounts), job);
      correct_batches(prepared, make_index_range(prepared.sample_count()), job);
      return compute_labels(prepared, options);
    });
  });
}

grnwood_status grnwood_labels_from_dense(const grnwood_dataset* dataset,
                                         const grnwood_label* values, int64_t sample_count,
                                         int64_t gene_count, int64_t sample_stride,
                                         int64_t gene_stride, grnwood_labels** labels,
                                         grnwood_error** error) {
  return guard(error, [&] {
    auto& out = require_non_null(labels, "labels");
    const Dataset& data = get_dataset(dataset);
    require_non_null(values, "values");
    require_equal_count(sample_count, data.samples.size(), "sample_count");
    require_equal_count(gene_count, data.genes.size(), "gene_count");
    require_strides(sample_stride, gene_stride);
    std::vector signs(gene_count, std::vector<Sign>(sample_count));
    for (int64_t gene = 0; gene < gene_count; ++gene) {
      for (int64_t sample = 0; sample < sample_count; ++sample) {
        const grnwood_label label = values[sample * sample_stride + gene * gene_stride];
        if (label < GRNWOOD_LABEL_FALLING || label > GRNWOOD_LABEL_EXCLUDED) {
          fail_data("the label of gene ", quote(data.genes[gene].name), " in sample ",
                    quote(data.samples.names[sample]), " is ", label, ", not -1, 0, 1 or 2");
        }
        signs[gene][sample] = static_cast<Sign>(label);
      }
    }
    out = new grnwood_labels{Labels(data, std::move(signs))};
  });
}

grnwood_status grnwood_labels_read(const grnwood_dataset* dataset, const char* path,
                                   grnwood_monitor* monitor, grnwood_labels** labels,
                                   grnwood_error** error) {
  return guard(error, [&] {
    make_in_job(nullptr, monitor, require_non_null(labels, "labels"), [&](Job& job) {
      const Dataset& data = get_dataset(dataset);
      return Labels(data, read_labels(require_string(path, "path"), data, job));
    });
  });
}

grnwood_status grnwood_labels_write(const grnwood_labels* labels, const char* path,
                                    grnwood_monitor* monitor, grnwood_error** error) {
  return guard(error, [&] {
    const Labels& all = require_non_null(labels, "labels").labels;
    const LabelSource source{all.branch_count(), [&](int32_t gene) { return all.signs(gene); },
                             std::bind_front(&Labels::on_branch, &all)};
    run_job(nullptr, monitor, [&](Job& job) {
      require_safe_output({require_string(path, "path"), OutputKind::kLabels});
      write_labels(path, all.dataset(), source, job);
    });
  });
}

void grnwood_labels_free(grnwood_labels* labels) { delete labels; }

grnwood_status grnwood_labels_of_gene(const grnwood_labels* labels, int64_t gene,
                                      grnwood_label* values, int64_t count, grnwood_error** error) {
  return guard(error, [&] {
    const Labels& all = require_non_null(labels, "labels").labels;
    write_outputs(&require_non_null(values, "values"),
                  all.signs(check_gene_index(all, gene, count)));
  });
}

grnwood_status grnwood_labels_on_branch(const grnwood_labels* labels, int64_t gene,
                                        const char* branch, grnwood_label* values, double* levels,
                                        double* slopes, int64_t count, grnwood_error** error) {
  return guard(error, [&] {
    const Labels& all = require_non_null(labels, "labels").labels;
    const std::vector<Branch> branches = all.dataset().get_branches();
    const auto index =
        std::ranges::find(branches, require_string(branch, "branch"), &Branch::name) -
        branches.begin();
    if (index >= all.branch_count()) {
      fail(Status::kInvalidArgument, "these labels were not computed on a branch ", quote(branch));
    }
    const GeneLabels found =
        all.on_branch(check_gene_index(all, gene, count), static_cast<int32_t>(index));
    write_outputs(values, found.signs);
    write_outputs(levels, found.levels);
    write_outputs(slopes, found.slopes);
  });
}

grnwood_status grnwood_labels_summary(const grnwood_labels* labels, const char** summary,
                                      grnwood_error** error) {
  return guard(error, [&] {
    require_non_null(summary, "summary") =
        require_non_null(labels, "labels").labels.summary().c_str();
  });
}
