# Prints the milliseconds that survreg takes for a censored Weibull, then its shape and scale with Wald intervals.
library(survival)

arguments <- commandArgs(trailingOnly = TRUE)
count <- as.integer(arguments[2])
columns <- matrix(readBin(arguments[1], "double", 2 * count), ncol = 2)

seconds <- system.time({
  fit <- survreg(Surv(columns[, 1], columns[, 2]) ~ 1, dist = "weibull")
  reaches <- outer(c(0, -1, 1), qnorm(0.975) * sqrt(diag(vcov(fit))))
})[["elapsed"]]

cat(sprintf("%.12g", c(1000 * seconds, exp(reaches[, 2]) / fit$scale, exp(coef(fit) + reaches[, 1]))))
