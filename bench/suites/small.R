# One small job with its intervals, as an R user would write it. Prints the estimates.
arguments <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(arguments[2])

fit <- switch(arguments[1],
  mean = lm(y ~ 1, rows),
  line = lm(y ~ x, rows),
  decay = nls(decay ~ A * exp(-x / tau) + B, rows, start = list(A = 60, tau = 30, B = 3))
)
intervals <- suppressMessages(confint(fit))
cat(sprintf("%.12g", if (arguments[1] == "line") rev(coef(fit)) else coef(fit)))
