// Decompositions of tall matrices, through their Gram matrices.
#pragma once

#include <optional>
#include <vector>

#include "numerics/matrix.hpp"

namespace grnwood {

struct Eigensystem {
  std::vector<double> values;  // descending
  Matrix vectors;              // in columns, each with its largest entry positive
};

// Of transpose(matrix) * matrix. Eigenvalues that are zero to a float's precision are left out.
Eigensystem decompose_gram(const Matrix& matrix, Job& job);

// Multiplies each column by its factor.
Matrix scale_columns(Matrix matrix, std::span<const double> factors);

// An orthonormal basis of the columns, which should be of similar length. It may have fewer.
Matrix orthonormalise(const Matrix& matrix, Job& job);

// Solves (matrix + penalty * I) x = values, for a symmetric matrix that this makes well
// conditioned.
std::vector<double> solve_ridge(const Matrix& matrix, double penalty,
                                std::span<const float> values);

// The transposed pseudoinverse: combine_rows({response}, result) gives the least-squares
// coefficients of the columns, with the minimum norm if they are collinear.
Matrix make_least_squares_solver(const Matrix& design, Job& job);

// The inverse of a Gram matrix, in double precision.
class SymmetricInverse {
 public:
  SymmetricInverse(std::span<const double> gram, int64_t size);

  // One that depends linearly on others. The inverse is then of no use.
  std::optional<size_t> get_dependent_column() const { return dependent_column_; }
  size_t size() const { return values_.row_count(); }
  double get_diagonal(size_t index) const { return values_[static_cast<int64_t>(index)][index]; }
  // The product with each of the consecutive vectors.
  std::vector<double> multiply(std::span<const double> vectors) const;

 private:
  DoubleMatrix values_;
  std::optional<size_t> dependent_column_;
};

}  // namespace grnwood
