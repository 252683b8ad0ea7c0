# Usage: Rscript ranger.R TABLE TARGETS TREES. Prints the CPU seconds spent in ranger.
arguments <- commandArgs(trailingOnly = TRUE)
table <- as.matrix(read.csv(arguments[1], check.names = FALSE))
invisible(loadNamespace("ranger"))
seconds <- 0
for (target in readLines(arguments[2])) {
  x <- table[, colnames(table) != target]
  used <- system.time(ranger::ranger(
    x = x, y = table[, target], num.trees = as.integer(arguments[3]), mtry = floor(sqrt(ncol(x))),
    min.node.size = 1, importance = "impurity", num.threads = 1, write.forest = FALSE,
    oob.error = FALSE, verbose = FALSE
  ))
  seconds <- seconds + used[["user.self"]] + used[["sys.self"]]
}
cat(seconds)
