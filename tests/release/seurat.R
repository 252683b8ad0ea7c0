# Prints each cell type's most specific regulon, after checking that Seurat objects give the same.
library(grnwood)

regulators <- scan("regulators.txt", "", quiet = TRUE)
expected <- workflow("cells.h5ad", regulators = regulators, groups = "cell_type")

dataset <- read_dataset("cells.h5ad", groups = "cell_type")
cells <- Seurat::CreateSeuratObject(Matrix::Matrix(as.matrix(dataset), sparse = TRUE))
cells$cell_type <- get_annotations(dataset)$group
cells <- Seurat::NormalizeData(cells, verbose = FALSE)
parts <- Seurat::SplitObject(cells, "cell_type")
split_cells <- cells
split_cells[["RNA"]] <- split(cells[["RNA"]], cells$cell_type)

for (object in list(cells, split_cells, merge(parts[[1L]], parts[-1L]))) {
  result <- workflow(object, regulators = regulators, groups = "cell_type")
  stopifnot(
    identical(result$edges, expected$edges),
    identical(result$activity[, colnames(cells)], expected$activity),
    isTRUE(all.equal(result$specificity, expected$specificity))
  )
  object[["regulons"]] <- Seurat::CreateAssayObject(data = result$activity)
}
cat(rownames(expected$specificity)[apply(expected$specificity, 2L, which.max)])
