# Arguments: folder, rows, alpha, tolerance. Writes the best time, then each fit's b and w.
# With a fifth argument it times cv.glmnet instead.
suppressMessages(library(glmnet))
given <- commandArgs(TRUE)
numbers <- function(name) readBin(file.path(given[1], name), "double", 1e8)
X <- matrix(numbers("X"), nrow = as.integer(given[2]))
y <- numbers("y")
glmnet.control(fdev = 0, devmax = 1)  # or it ends the path early
family <- if (max(y) > 1) "multinomial" else "binomial"
lambdas <- numbers("lambdas")
solver <- if (length(given) > 4) function(...) cv.glmnet(..., nfolds = 5)$glmnet.fit else glmnet
run <- function() solver(X, y, family = family, alpha = as.numeric(given[3]), lambda = lambdas,
                         thresh = as.numeric(given[4]), maxit = 1e8)
times <- c()
while (length(times) < 7 && sum(times) < 1) {
  began <- Sys.time()
  fit <- run()
  times <- c(times, as.numeric(Sys.time() - began, units = "secs"))
}
fits <- if (max(y) > 1) do.call(rbind, coef(fit)) else coef(fit)
writeBin(c(min(times), as.numeric(fits)), file.path(given[1], "answer"))
