#include "numerics/decomposition.hpp"
#include "support/support.hpp"

namespace grnwood {
namespace {

Matrix make_random_matrix(int64_t row_count, int64_t column_count, uint64_t seed) {
  Random random{RandomKey(seed)};
  Matrix matrix(row_count, column_count);
  for (int64_t row = 0; row < row_count; ++row) {
    for (float& value : matrix[row]) value = static_cast<float>(random.normal());
  }
  return matrix;
}

float multiply_reference(const Matrix& left, const Matrix& right, int64_t row, int64_t column) {
  float sum = 0;
  for (int64_t k = 0; k < left.column_count(); ++k) sum += left[row][k] * right[k][column];
  return sum;
}

TEST(Matrix, ProductsHaveTheBitsOfAPlainLoop) {
  Job job(2);
  for (const int64_t width : {1, 17, 130, 250}) {
    const Matrix left = make_random_matrix(70, 9, 1);
    const Matrix right = make_random_matrix(9, width, 2);
    for_each_instruction_set([&] {
      const Matrix combined = multiply(left, right, job);
      const Matrix columns = transpose(left);
      Matrix scattered(70, width);
      for (int64_t k = 0; k < 9; ++k) scatter_row({columns[k]}, right, k, scattered);
      for (int64_t cell = 0; cell < 70 * width; ++cell) {
        const float expected = multiply_reference(left, right, cell / width, cell % width);
        ASSERT_EQ(combined[cell / width][cell % width], expected);
        ASSERT_EQ(scattered[cell / width][cell % width], expected);
      }
    });
  }
}

TEST(Matrix, GramMatrixIsThePlainSumOnEveryInstructionSet) {
  Job job(2);
  for (const auto& [row_count, size] : {std::pair{1, 1}, {119, 7}, {241, 25}, {1500, 53}}) {
    const Matrix matrix = make_random_matrix(row_count, size, 5);
    const Matrix columns = transpose(matrix);
    const DoubleMatrix expected = compute_gram(matrix, job);
    for_each_instruction_set([&] {
      Job serial_job(1);
      const DoubleMatrix gram = compute_gram(matrix, serial_job);
      for (int64_t row = 0; row < gram.row_count(); ++row) {
        for (int64_t column = row; column < gram.row_count(); ++column) {
          ASSERT_EQ(gram[row][column], expected[row][column]);
          ASSERT_NEAR(gram[row][column], compute_dot_product(columns[row], columns[column]), 1e-10);
        }
      }
    });
  }
}

TEST(Matrix, SparseProductsUseTheIndexedRows) {
  const Matrix matrix = make_random_matrix(5, 3, 3);
  const std::vector<float> values{2, -1};
  const std::vector<int32_t> indices{4, 1};
  EXPECT_EQ(combine_rows({values, indices}, matrix)[0][2], 2 * matrix[4][2] - matrix[1][2]);
  EXPECT_EQ(compute_sparse_dot_product({values, indices}, std::vector<float>{0, 3, 0, 0, 5}), 7);
}

TEST(Decomposition, DropsDependentColumnsAndSolvesLeastSquares) {
  Job job(2);
  Matrix matrix = make_random_matrix(1500, 4, 4);
  std::vector<float> response;
  for (int64_t row = 0; row < matrix.row_count(); ++row) {
    matrix[row][3] = matrix[row][2];
    response.push_back(3 * matrix[row][0] - 2 * matrix[row][2]);
  }
  const Matrix basis = orthonormalise(matrix, job);
  ASSERT_EQ(basis.column_count(), 3);
  const Matrix gram = multiply(transpose(basis), basis, job);
  for (int64_t cell = 0; cell < 9; ++cell)
    EXPECT_NEAR(gram[cell / 3][cell % 3], cell % 4 == 0 ? 1 : 0, 1e-5);
  const Matrix coefficients = combine_rows({response}, make_least_squares_solver(matrix, job));
  EXPECT_THAT(std::vector(coefficients[0].begin(), coefficients[0].end()),
              testing::Pointwise(testing::FloatNear(1e-4), std::vector<float>{3, 0, -1, -1}));
}

}  // namespace
}  // namespace grnwood
