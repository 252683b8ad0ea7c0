#include "numerics/matrix.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/matrix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace grnwood::HWY_NAMESPACE {

HWY_INLINE int64_t get_index(const SparseVector& vector, size_t entry) {
  return vector.indices.empty() ? vector.first_index + static_cast<int64_t>(entry)
                                : vector.indices[entry];
}

// Keeps kCount vectors of the output in registers, and halves that count for the row's remainder.
template <int64_t kCount>
HWY_INLINE void combine_columns(const SparseVector& coefficients, const float* HWY_RESTRICT rows,
                                int64_t stride, int64_t column, float* HWY_RESTRICT output) {
  for (; column + kCount * kLanes <= stride; column += kCount * kLanes) {
    std::array<VF, kCount> sums;
    for (int64_t i = 0; i < kCount; ++i) sums[i] = LoadU(kFloats, output + column + i * kLanes);
    for (size_t entry = 0; entry < coefficients.values.size(); ++entry) {
      const VF coefficient = Set(kFloats, coefficients.values[entry]);
      const float* row = rows + get_index(coefficients, entry) * stride + column;
      for (int64_t i = 0; i < kCount; ++i)
        sums[i] = sums[i] + coefficient * LoadU(kFloats, row + i * kLanes);
    }
    for (int64_t i = 0; i < kCount; ++i) StoreU(sums[i], kFloats, output + column + i * kLanes);
  }
  if constexpr (kCount > 1) combine_columns<kCount / 2>(coefficients, rows, stride, column, output);
}

void combine_rows_kernel(const SparseVector& coefficients, const float* rows, int64_t stride,
                         float* output) {
  combine_columns<8>(coefficients, rows, stride, 0, output);
}

// A tile of kRows by kCount vectors of the product stays in registers, and each value of the right
// factor is loaded once for all of its rows.
template <int64_t kRows, int64_t kCount, class Value>
HWY_INLINE void add_product_tile(const BasicMatrix<Value>& left, int64_t row,
                                 const BasicMatrix<Value>& right, int64_t column,
                                 BasicMatrix<Value>& product) {
  constexpr ScalableTag<Value> kTag;
  constexpr auto kWidth = static_cast<int64_t>(MaxLanes(kTag));
  using Vectors = std::array<Vec<decltype(kTag)>, kCount>;
  std::array<Vectors, kRows> sums;
  for (int64_t i = 0; i < kRows; ++i) {
    for (int64_t j = 0; j < kCount; ++j)
      sums[i][j] = LoadU(kTag, product[row + i].data() + column + j * kWidth);
  }
  const Value* HWY_RESTRICT coefficients = left[row].data();
  const Value* HWY_RESTRICT values = right[0].data() + column;
  const int64_t left_stride = left.stride();
  const int64_t right_stride = right.stride();
  for (int64_t k = 0, size = left.column_count(); k < size; ++k, values += right_stride) {
    Vectors loaded;
    for (int64_t j = 0; j < kCount; ++j) loaded[j] = LoadU(kTag, values + j * kWidth);
    for (int64_t i = 0; i < kRows; ++i) {
      const auto coefficient = Set(kTag, coefficients[i * left_stride + k]);
      for (int64_t j = 0; j < kCount; ++j) sums[i][j] = sums[i][j] + coefficient * loaded[j];
    }
  }
  for (int64_t i = 0; i < kRows; ++i) {
    for (int64_t j = 0; j < kCount; ++j)
      StoreU(sums[i][j], kTag, product[row + i].data() + column + j * kWidth);
  }
}

// Adds to the rows [first, end) of the product, from `column` on. A panel of the right factor stays
// in the cache for all rows.
template <int64_t kCount, class Value>
HWY_INLINE void add_product_panels(const BasicMatrix<Value>& left, int64_t first, int64_t end,
                                   const BasicMatrix<Value>& right, int64_t column,
                                   BasicMatrix<Value>& product) {
  constexpr auto kWidth = kCount * static_cast<int64_t>(MaxLanes(ScalableTag<Value>()));
  for (; column + kWidth <= right.stride(); column += kWidth) {
    int64_t row = first;
    for (; row + 6 <= end; row += 6) add_product_tile<6, kCount>(left, row, right, column, product);
    for (; row + 2 <= end; row += 2) add_product_tile<2, kCount>(left, row, right, column, product);
    if (row < end) add_product_tile<1, kCount>(left, row, right, column, product);
  }
  if constexpr (kCount > 1) add_product_panels<1>(left, first, end, right, column, product);
}

void add_product_kernel(const Matrix& left, int64_t first, int64_t end, const Matrix& right,
                        Matrix& product) {
  add_product_panels<2>(left, first, end, right, 0, product);
}

void add_double_product_kernel(const DoubleMatrix& left, int64_t first, int64_t end,
                               const DoubleMatrix& right, int64_t column, DoubleMatrix& product) {
  add_product_panels<2>(left, first, end, right, column, product);
}

void scatter_row_kernel(const SparseVector& coefficients, const float* HWY_RESTRICT row,
                        int64_t stride, float* HWY_RESTRICT rows) {
  for (size_t entry = 0; entry < coefficients.values.size(); ++entry) {
    const VF coefficient = Set(kFloats, coefficients.values[entry]);
    float* output = rows + get_index(coefficients, entry) * stride;
    for (int64_t i = 0; i < stride; i += kLanes)
      StoreU(LoadU(kFloats, output + i) + coefficient * LoadU(kFloats, row + i), kFloats,
             output + i);
  }
}

}  // namespace grnwood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grnwood {

HWY_EXPORT(combine_rows_kernel);
HWY_EXPORT(add_product_kernel);
HWY_EXPORT(add_double_product_kernel);
HWY_EXPORT(scatter_row_kernel);

void combine_rows(const SparseVector& coefficients, const Matrix& matrix, Matrix& output,
                  int64_t output_row) {
  std::ranges::fill(output[output_row], 0.0F);
  add_combined_rows(coefficients, matrix, output, output_row);
}

void add_combined_rows(const SparseVector& coefficients, const Matrix& matrix, Matrix& output,
                       int64_t output_row) {
  HWY_DYNAMIC_DISPATCH(combine_rows_kernel)
  (coefficients, matrix[0].data(), matrix.stride(), output[output_row].data());
}

void scatter_row(const SparseVector& coefficients, const Matrix& matrix, int64_t row,
                 Matrix& output) {
  HWY_DYNAMIC_DISPATCH(scatter_row_kernel)
  (coefficients, matrix[row].data(), matrix.stride(), output[0].data());
}

Matrix combine_rows(const SparseVector& coefficients, const Matrix& matrix) {
  Matrix output(1, matrix.column_count());
  add_combined_rows(coefficients, matrix, output, 0);
  return output;
}

Matrix multiply(const Matrix& left, const Matrix& right, Job& job) {
  constexpr int64_t kRowsPerBlock = 96;
  Matrix product(left.row_count(), right.column_count());
  parallel_for(job, (left.row_count() + kRowsPerBlock - 1) / kRowsPerBlock, [&](int64_t block) {
    const int64_t end = std::min(left.row_count(), (block + 1) * kRowsPerBlock);
    HWY_DYNAMIC_DISPATCH(add_product_kernel)(left, block * kRowsPerBlock, end, right, product);
  });
  return product;
}

Matrix multiply(const Matrix& left, const Matrix& right) {
  Matrix product(left.row_count(), right.column_count());
  HWY_DYNAMIC_DISPATCH(add_product_kernel)(left, 0, left.row_count(), right, product);
  return product;
}

DoubleMatrix multiply(const DoubleMatrix& left, const DoubleMatrix& right) {
  DoubleMatrix product(left.row_count(), right.column_count());
  HWY_DYNAMIC_DISPATCH(add_double_product_kernel)(left, 0, left.row_count(), right, 0, product);
  return product;
}

// Blocks of a fixed size are summed in index order, whatever the number of threads.
DoubleMatrix compute_gram(const Matrix& matrix, Job& job) {
  constexpr int64_t kRowsPerBlock = 120;
  constexpr int64_t kMaxPartialSumCount = 8;
  constexpr int64_t kRowsPerBand = 3 * DoubleMatrix::kRowAlignment;  // whole tiles and vectors
  const int64_t size = matrix.column_count();
  const int64_t block_count = (matrix.row_count() + kRowsPerBlock - 1) / kRowsPerBlock;
  std::vector sums(std::clamp<int64_t>(block_count, 1, kMaxPartialSumCount),
                   DoubleMatrix(size, size));
  parallel_for(job, std::ssize(sums), [&](int64_t index) {
    DoubleMatrix rows;
    DoubleMatrix columns;
    for (int64_t block = index; block < block_count; block += std::ssize(sums)) {
      job.check_cancelled();
      const int64_t first = block * kRowsPerBlock;
      const int64_t count = std::min(kRowsPerBlock, matrix.row_count() - first);
      if (count != rows.row_count()) {
        rows = {count, size};
        columns = {size, count};
      }
      for (int64_t row = 0; row < count; ++row) {
        const std::span<const float> values = matrix[first + row];
        for (int64_t i = 0; i < size; ++i) columns[i][row] = rows[row][i] = values[i];
      }
      for (int64_t band = 0; band < size; band += kRowsPerBand) {
        HWY_DYNAMIC_DISPATCH(add_double_product_kernel)
        (columns, band, std::min(size, band + kRowsPerBand), rows, band, sums[index]);
      }
    }
  });
  for (const DoubleMatrix& sum : std::span(sums).subspan(1)) {
    for (int64_t row = 0; row < size; ++row)
      std::ranges::transform(sums[0][row], sum[row], sums[0][row].begin(), std::plus{});
  }
  return std::move(sums[0]);
}

Matrix transpose(const Matrix& matrix) {
  Matrix transposed(matrix.column_count(), matrix.row_count());
  for (int64_t first = 0; first < matrix.row_count(); first += Matrix::kRowAlignment) {
    const int64_t end = std::min(first + Matrix::kRowAlignment, matrix.row_count());
    for (int64_t column = 0; column < matrix.column_count(); ++column) {
      for (int64_t row = first; row < end; ++row) transposed[column][row] = matrix[row][column];
    }
  }
  return transposed;
}

Matrix gather_rows(const Matrix& matrix, std::span<const int32_t> indices) {
  Matrix gathered(std::ssize(indices), matrix.column_count());
  for (int64_t row = 0; row < std::ssize(indices); ++row) {
    if (indices[row] >= 0) std::ranges::copy(matrix[indices[row]], gathered[row].begin());
  }
  return gathered;
}

float compute_sparse_dot_product(const SparseVector& sparse, std::span<const float> dense) {
  std::array<float, 8> sums{};  // independent, so that the additions overlap
  const auto accumulate = [&](const auto& get_dense) {
    size_t entry = 0;
    for (; entry + sums.size() <= sparse.values.size(); entry += sums.size()) {
      for (size_t i = 0; i < sums.size(); ++i)
        sums[i] += sparse.values[entry + i] * get_dense(entry + i);
    }
    for (; entry < sparse.values.size(); ++entry)
      sums[0] += sparse.values[entry] * get_dense(entry);
  };
  if (sparse.indices.empty())
    accumulate([&](size_t entry) { return dense[sparse.first_index + entry]; });
  else
    accumulate([&](size_t entry) { return dense[sparse.indices[entry]]; });
  return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

double compute_dot_product(std::span<const float> a, std::span<const float> b) {
  double sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += double{a[i]} * b[i];
  return sum;
}

}  // namespace grnwood
#endif
