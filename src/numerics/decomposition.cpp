#include "numerics/decomposition.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

namespace grnwood {
namespace {

// Eigen is column-major, so this is the transpose.
auto map_transposed(DoubleMatrix& matrix) {
  return Eigen::Map<Eigen::MatrixXd, Eigen::Unaligned, Eigen::OuterStride<>>(
      matrix[0].data(), matrix.column_count(), matrix.row_count(), matrix.stride());
}

std::vector<double> raise_to_power(std::vector<double> values, double exponent) {
  for (double& value : values) value = std::pow(value, exponent);
  return values;
}

}  // namespace

Eigensystem decompose_gram(const Matrix& matrix, Job& job) {
  constexpr double kMinRelativeValue = 1e-7;
  const int64_t size = matrix.column_count();
  if (size == 0) return {};
  DoubleMatrix gram = compute_gram(matrix, job);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(map_transposed(gram));
  const Eigen::VectorXd& values = solver.eigenvalues();
  const int64_t rank = std::ranges::count_if(
      values, [&](double value) { return value > kMinRelativeValue * values[size - 1]; });
  Eigensystem system{{}, Matrix(size, rank)};
  for (int64_t index = 0; index < rank; ++index) {
    system.values.push_back(values[size - 1 - index]);
    const auto vector = solver.eigenvectors().col(size - 1 - index);
    const double sign = vector.maxCoeff() >= -vector.minCoeff() ? 1 : -1;
    for (int64_t row = 0; row < size; ++row)
      system.vectors[row][index] = static_cast<float>(sign * vector[row]);
  }
  return system;
}

Matrix scale_columns(Matrix matrix, std::span<const double> factors) {
  for (int64_t row = 0; row < matrix.row_count(); ++row) {
    for (size_t column = 0; column < factors.size(); ++column)
      matrix[row][column] *= static_cast<float>(factors[column]);
  }
  return matrix;
}

Matrix orthonormalise(const Matrix& matrix, Job& job) {
  const Eigensystem system = decompose_gram(matrix, job);
  return multiply(matrix, scale_columns(system.vectors, raise_to_power(system.values, -0.5)), job);
}

std::vector<double> solve_ridge(const Matrix& matrix, double penalty,
                                std::span<const float> values) {
  const int64_t size = matrix.row_count();
  Eigen::MatrixXd system(size, size);
  Eigen::VectorXd solution(size);
  for (int64_t row = 0; row < size; ++row) {
    for (int64_t column = 0; column < size; ++column) system(column, row) = matrix[row][column];
    system(row, row) += penalty;
    solution[row] = values[row];
  }
  solution = system.ldlt().solve(solution);
  return {solution.begin(), solution.end()};
}

Matrix make_least_squares_solver(const Matrix& design, Job& job) {
  const Eigensystem system = decompose_gram(design, job);
  const Matrix scaled =
      multiply(design, scale_columns(system.vectors, raise_to_power(system.values, -1)), job);
  return multiply(scaled, transpose(system.vectors), job);
}

SymmetricInverse::SymmetricInverse(std::span<const double> gram, int64_t size)
    : values_(size, size) {
  constexpr double kMinRelativePivot = 1e-10;
  const Eigen::Map<const Eigen::MatrixXd> matrix(gram.data(), size, size);
  const Eigen::LDLT<Eigen::MatrixXd> factors(matrix);
  const Eigen::VectorXd columns =
      factors.transpositionsP() *
      Eigen::VectorXd::LinSpaced(size, 0, static_cast<double>(size - 1));
  for (Eigen::Index i = 0; i < size && !dependent_column_; ++i) {
    const auto column = static_cast<Eigen::Index>(std::lround(columns[i]));
    if (!(factors.vectorD()[i] > kMinRelativePivot * matrix(column, column)))
      dependent_column_ = column;
  }
  map_transposed(values_) = factors.solve(Eigen::MatrixXd::Identity(size, size));
}

std::vector<double> SymmetricInverse::multiply(std::span<const double> vectors) const {
  const int64_t size = values_.row_count();
  const int64_t count = std::ssize(vectors) / size;
  DoubleMatrix rows(count, size);
  map_transposed(rows) = Eigen::MatrixXd::Map(vectors.data(), size, count);
  rows = grnwood::multiply(rows, values_);
  std::vector<double> products(vectors.size());
  Eigen::MatrixXd::Map(products.data(), size, count) = map_transposed(rows);
  return products;
}

}  // namespace grnwood
