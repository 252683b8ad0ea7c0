// A dense matrix, and its products. The kernels vectorise across a row and sum in index
// order, so every instruction set and thread count gives the same bits.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/job.hpp"

namespace grnwood {

template <class Value>
class BasicMatrix {
 public:
  // Rows are padded with zeros to a multiple of this, the lanes of the widest vector.
  static constexpr int64_t kRowAlignment = 64 / sizeof(Value);

  BasicMatrix() = default;
  BasicMatrix(int64_t row_count, int64_t column_count)
      : row_count_(row_count),
        column_count_(column_count),
        stride_((column_count + kRowAlignment - 1) / kRowAlignment * kRowAlignment),
        values_(row_count * stride_) {}

  int64_t row_count() const { return row_count_; }
  int64_t column_count() const { return column_count_; }
  int64_t stride() const { return stride_; }
  std::span<Value> operator[](int64_t row) {
    return {values_.data() + row * stride_, static_cast<size_t>(column_count_)};
  }
  std::span<const Value> operator[](int64_t row) const {
    return {values_.data() + row * stride_, static_cast<size_t>(column_count_)};
  }

 private:
  int64_t row_count_ = 0;
  int64_t column_count_ = 0;
  int64_t stride_ = 0;
  std::vector<Value> values_;
};

using Matrix = BasicMatrix<float>;
using DoubleMatrix = BasicMatrix<double>;

// The coefficients of some rows of a matrix. Without `indices`, they are for the rows from
// `first_index` on.
struct SparseVector {
  std::span<const float> values;
  std::span<const int32_t> indices;
  int64_t first_index = 0;
};

// output[output_row] = the sum of coefficient * matrix[index]. The two have equal column counts.
void combine_rows(const SparseVector& coefficients, const Matrix& matrix, Matrix& output,
                  int64_t output_row);
// The same, continuing the sum that is there.
void add_combined_rows(const SparseVector& coefficients, const Matrix& matrix, Matrix& output,
                       int64_t output_row);
// output[index] += coefficient * matrix[row], for each coefficient.
void scatter_row(const SparseVector& coefficients, const Matrix& matrix, int64_t row,
                 Matrix& output);

// The same, as a matrix of one row.
Matrix combine_rows(const SparseVector& coefficients, const Matrix& matrix);

Matrix multiply(const Matrix& left, const Matrix& right, Job& job);
// On this thread.
Matrix multiply(const Matrix& left, const Matrix& right);
DoubleMatrix multiply(const DoubleMatrix& left, const DoubleMatrix& right);
// transpose(matrix) * matrix. Only the upper triangle, with the diagonal, is valid.
DoubleMatrix compute_gram(const Matrix& matrix, Job& job);
Matrix transpose(const Matrix& matrix);
// An index below 0 gives a row of zeros.
Matrix gather_rows(const Matrix& matrix, std::span<const int32_t> indices);

// Fast, in single precision.
float compute_sparse_dot_product(const SparseVector& sparse, std::span<const float> dense);
double compute_dot_product(std::span<const float> a, std::span<const float> b);

}  // namespace grnwood
