"""polars from a CSV file to the moments of a computed column, in the rows that a filter keeps."""

import polars as pl

x, y = pl.col("x"), pl.col("y")


def read(file):
    wanted = dict(n=x.count(), x=x.mean(), y=y.mean(), xx=x.var(), yy=y.var(), xy=pl.cov(x, y))
    return pl.scan_csv(file).select(**wanted).collect(engine="streaming").row(0)[:1]


def product(file):
    return moments(file, x * y, y > 0)


def logarithm(file):
    return moments(file, (x + 100).log() + y**2, (x > 40) & (y < 1))


def moments(file, value, condition):
    z = pl.col("z")
    rows = pl.scan_csv(file).filter(condition).select(z=value)
    return rows.select(n=z.count(), mean=z.mean(), variance=z.var()).collect(engine="streaming").row(0)
