#include "activity/linear_activity.hpp"

#include <algorithm>

#include "activity/sample_block.hpp"
#include "base/error.hpp"
#include "numerics/decomposition.hpp"
#include "numerics/significance.hpp"

namespace grnwood {
namespace {

// The genes by regulons matrix of weights.
struct Design {
  Design(std::span<const std::vector<Member>> members, std::vector<int32_t> gene_indices)
      : genes(std::move(gene_indices)), membership(members, genes.size()) {
    for (const std::vector<Member>& regulon : members) {
      double sum = 0;
      double squares = 0;
      for (const Member& member : regulon) {
        sum += member.weight;
        squares += member.weight * member.weight;
      }
      means.push_back(sum / gene_count());
      sums_of_squares.push_back(squares - sum * means.back());
    }
  }

  double gene_count() const { return static_cast<double>(genes.size()); }
  size_t size() const { return means.size(); }

  // Of the centred columns.
  std::vector<double> compute_gram() const {
    std::vector<double> gram(size() * size());
    for (size_t gene = 0; gene < genes.size(); ++gene) {
      for (const auto& a : membership[gene]) {
        for (const auto& b : membership[gene])
          gram[a.regulon * size() + b.regulon] += a.weight * b.weight;
      }
    }
    for (size_t i = 0; i < gram.size(); ++i)
      gram[i] -= gene_count() * means[i / size()] * means[i % size()];
    return gram;
  }

  std::vector<int32_t> genes;
  Membership membership;
  std::vector<double> means;
  std::vector<double> sums_of_squares;  // about the means
};

// Of a block of samples, about the means over the genes.
struct CrossProducts {
  CrossProducts(const Design& design, const SampleBlock& block)
      : sums_of_squares(block.row_count),
        products(block.sum_by_regulon(design.membership, design.size())) {
    std::vector<double> sums(block.row_count);
    for (size_t i = 0; i < block.offsets.back(); ++i) {
      sums[block.rows[i]] += block.values[i];
      sums_of_squares[block.rows[i]] += double{block.values[i]} * block.values[i];
    }
    for (size_t row = 0; row < sums.size(); ++row) {
      sums_of_squares[row] -= sums[row] * sums[row] / design.gene_count();
      for (size_t i = 0; i < design.size(); ++i)
        products[row * design.size() + i] -= sums[row] * design.means[i];
    }
  }

  std::vector<double> sums_of_squares;
  std::vector<double> products;  // with each regulon's weights, sample after sample
};

// A perfect fit gets a large statistic, not an infinite one.
double compute_residual(double total, double explained) {
  constexpr double kMinFraction = 1e-15;
  return std::max(total - explained, kMinFraction * total);
}

std::vector<double> fit_separately(const Design& design, CrossProducts block, double degrees) {
  for (size_t row = 0; row < block.sums_of_squares.size(); ++row) {
    for (size_t i = 0; i < design.size(); ++i) {
      double& value = block.products[row * design.size() + i];
      const double explained = value * value / design.sums_of_squares[i];
      value *= std::sqrt(degrees / (design.sums_of_squares[i] *
                                    compute_residual(block.sums_of_squares[row], explained)));
    }
  }
  return std::move(block.products);
}

std::vector<double> fit_jointly(const SymmetricInverse& inverse, const CrossProducts& block,
                                double degrees) {
  std::vector<double> coefficients = inverse.multiply(block.products);
  const size_t size = inverse.size();
  for (size_t row = 0; row < block.sums_of_squares.size(); ++row) {
    double explained = 0;
    for (size_t i = row * size; i < (row + 1) * size; ++i)
      explained += coefficients[i] * block.products[i];
    const double variance = compute_residual(block.sums_of_squares[row], explained) / degrees;
    for (size_t i = 0; i < size; ++i)
      coefficients[row * size + i] /= std::sqrt(variance * inverse.get_diagonal(i));
  }
  return coefficients;
}

SymmetricInverse invert_design(const Design& design, std::span<const std::string> names) {
  if (std::ssize(names) > kMaxJointRegulonCount) {
    fail(Status::kLimit, "mlm takes at most ", kMaxJointRegulonCount, " regulons, not ",
         names.size());
  }
  SymmetricInverse inverse(design.compute_gram(), std::ssize(names));
  if (const auto column = inverse.get_dependent_column()) {
    fail_data("mlm cannot separate regulon ", quote(names[*column]),
              " from the others: its weights are a linear combination of theirs. Remove it, or "
              "use ulm");
  }
  return inverse;
}

// Keeps the members of the regulons with enough targets, and returns their names.
std::vector<std::string> drop_small_regulons(const Regulons& regulons, int64_t min_count,
                                             std::vector<std::vector<Member>>& members) {
  const auto is_small = [&](const std::vector<Member>& targets) {
    return std::ssize(targets) < min_count;
  };
  std::vector<std::string> names;
  for (size_t i = 0; i < members.size(); ++i) {
    if (!is_small(members[i])) names.push_back(regulons.items[i].name);
  }
  std::erase_if(members, is_small);
  if (names.empty()) {
    fail_data("no regulon has the ", min_count,
              " expressed targets that option 'min-targets' requires");
  }
  return names;
}

}  // namespace

Table compute_linear_activity(const Regulons& regulons, const Dataset& dataset,
                              const LinearActivityParams& params, Table* p_values, Job& job) {
  std::vector<int32_t> genes = dataset.sort_genes_by_name();
  std::erase_if(genes, [&](int32_t index) {
    const Gene& gene = dataset.genes[index];
    return gene.is_covariate || gene.values->nonzero_count() == 0;
  });
  std::vector<std::vector<Member>> members = align_members(regulons, dataset, genes);
  Table table("", dataset.sample_names(),
              drop_small_regulons(regulons, params.min_target_count, members));
  const Design design(members, std::move(genes));
  const size_t size = design.size();
  const double degrees =
      design.gene_count() - 1 - (params.is_multivariate ? static_cast<double>(size) : 1);
  if (degrees < 1)
    fail_data(design.genes.size(), " expressed genes are too few to score ", size, " regulons");
  const std::optional<SymmetricInverse> inverse =
      params.is_multivariate ? std::optional(invert_design(design, table.column_names))
                             : std::nullopt;
  const std::optional<StudentTail> tail =
      p_values != nullptr ? std::optional<StudentTail>(degrees) : std::nullopt;
  if (tail) *p_values = table;
  const auto score_block = [&](const SampleBlock& samples) {
    const int32_t begin = samples.first_sample;
    CrossProducts block(design, samples);
    std::vector<double> values = inverse ? fit_jointly(*inverse, block, degrees)
                                         : fit_separately(design, std::move(block), degrees);
    std::ranges::copy(values, &table.at(begin, 0));
    if (!tail) return;
    for (double& value : values) value = tail->compute_p_value(value);
    for (size_t first = 0; !inverse && first < values.size(); first += size)
      adjust_p_values(std::span(values).subspan(first, size));
    std::ranges::copy(values, &p_values->at(begin, 0));
  };
  for_each_sample_block(dataset, design.genes, job, [&] { return score_block; });
  table.summary = concat(inverse ? "MLM" : "ULM", " over ", design.genes.size(), " genes, for the ",
                         size, " of ", format_count(std::ssize(regulons.items), "regulon"),
                         " with at least ", format_count(params.min_target_count, "target"), '\n');
  return table;
}

}  // namespace grnwood
