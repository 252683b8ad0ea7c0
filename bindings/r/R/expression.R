#' Expression values and cell metadata of a container
#'
#' Every function that takes expression data calls this generic. Define a method to support another
#' class. Sparse matrices stay sparse.
#'
#' @param x A numeric or logical matrix with genes in rows; a data frame, whose first column may
#'   hold the genes' names; any `Matrix`; a Seurat object or assay; a `SingleCellExperiment` or
#'   other `SummarizedExperiment`; or an `ExpressionSet`.
#' @param assay The Seurat assay. By default, the object's default assay.
#' @param layer The layer, or slot, of that assay. The split layers of Seurat 5 are joined.
#' @param assay.type The name or index of an assay. By default `"counts"`, or else the first.
#' @param ... Passed to methods.
#' @return A list of `values`, a matrix or `dgCMatrix`, and `metadata`, a named list of columns with
#'   a value per sample. A Seurat object's identities are the column `ident`.
#' @examples
#' extract_expression(data.frame(gene = c("A", "B"), cell1 = 1:2, cell2 = 3:4))
#' @export
extract_expression <- function(x, ...) {
  UseMethod("extract_expression")
}

container_keywords <- c("assay", "layer", "assay.type")

reject_arguments <- function(x, ...) {
  if (...length() > 0L) {
    raise_error("argument", "`", ...names()[[1L]], "` does not apply to a ", class(x)[[1L]])
  }
}

#' @export
extract_expression.default <- function(x, ...) {
  reject_arguments(x, ...)
  # Such as a DelayedMatrix.
  if (isS4(x) && methods::canCoerce(x, "dgCMatrix")) x <- methods::as(x, "dgCMatrix")
  if (!inherits(x, "dgCMatrix") && !(is.matrix(x) && (is.numeric(x) || is.logical(x)))) {
    kind <- if (is.matrix(x)) paste(typeof(x), "matrix") else class(x)[[1L]]
    raise_error("argument", "expected a numeric matrix with genes in rows, not a ", kind)
  }
  list(values = x, metadata = list())
}

#' @export
extract_expression.matrix <- function(x, ...) {
  # The library would read an integer NA as a number.
  if ((is.integer(x) || is.logical(x)) && anyNA(x)) storage.mode(x) <- "double"
  extract_expression.default(x, ...)
}

#' @export
extract_expression.Matrix <- function(x, ...) {
  reject_arguments(x, ...)
  if (methods::is(x, "denseMatrix")) return(extract_expression(methods::as(x, "matrix")))
  for (class in c("CsparseMatrix", "generalMatrix", "dMatrix")) x <- methods::as(x, class)
  list(values = x, metadata = list())
}

#' @export
extract_expression.data.frame <- function(x, ...) {
  reject_arguments(x, ...)
  x <- as.data.frame(x)
  is_text <- !vapply(x, function(column) is.numeric(column) || is.logical(column), NA)
  if (any(is_text[-1L])) {
    raise_error(
      "data", "columns ", quote_names(names(x)[is_text]), " are not numeric; ",
      "genes must be rows, and only the first column may name them"
    )
  }
  values <- data.matrix(x[!is_text])
  if (any(is_text)) rownames(values) <- as.character(x[[1L]])
  extract_expression(values)
}

#' @rdname extract_expression
#' @export
extract_expression.Seurat <- function(x, assay = NULL, layer = "counts", ...) {
  reject_arguments(x, ...)
  assays <- SeuratObject::Assays(x)
  if (is.null(assay)) assay <- SeuratObject::DefaultAssay(x)
  assay <- assays[[find_index(assay, assays, "assay")]]
  values <- extract_expression(x[[assay]], layer = layer)$values
  metadata <- x[[]]
  if (!"ident" %in% names(metadata)) metadata$ident <- SeuratObject::Idents(x)[rownames(metadata)]
  # In Seurat 5, a layer can have a subset of the cells.
  list(values = values, metadata = as.list(metadata[colnames(values), , drop = FALSE]))
}

#' @export
extract_expression.Assay <- function(x, layer = "counts", ...) {
  reject_arguments(x, ...)
  # By position, as the parameter is `slot` in SeuratObject 4 and `layer` in 5.
  values <- SeuratObject::GetAssayData(x, layer)
  if (nrow(values) == 0L) {
    raise_error("data", "the assay's layer '", layer, "' is empty; choose another with `layer`")
  }
  extract_expression(values)
}

#' @export
extract_expression.StdAssay <- function(x, layer = "counts", ...) {
  # merge() and split() leave a layer per part. SeuratObject 4 lacks Layers() and JoinLayers(),
  # so `::` would fail R CMD check there.
  get_function <- function(name) getExportedValue("SeuratObject", name)
  if (length(suppressWarnings(get_function("Layers")(x, search = layer))) > 1L) {
    x <- get_function("JoinLayers")(x, layers = layer)
  }
  extract_expression.Assay(x, layer, ...)
}

# nolint start: object_name_linter, object_length_linter. The names are Bioconductor's.
#' @rdname extract_expression
#' @export
extract_expression.SummarizedExperiment <- function(x, assay.type = NULL, ...) {
  reject_arguments(x, ...)
  assays <- SummarizedExperiment::assayNames(x)
  index <- if (is.null(assay.type)) match("counts", assays, nomatch = 1L) else assay.type
  if (is.character(index)) index <- find_index(index, assays, "assay")
  values <- extract_expression(SummarizedExperiment::assay(x, index))$values
  list(values = values, metadata = as.list(SummarizedExperiment::colData(x)))
}

#' @export
extract_expression.ExpressionSet <- function(x, ...) {
  reject_arguments(x, ...)
  list(values = extract_expression(Biobase::exprs(x))$values, metadata = as.list(Biobase::pData(x)))
}
# nolint end

# `arguments` are those of as_dataset(), of which the container takes its own.
extract_with_arguments <- function(x, arguments) {
  extract <- function(...) extract_expression(x, ...)
  do.call(extract, arguments[names(arguments) %in% container_keywords])
}
