"""polars from each form of text to the count, mean and variance of one column.

It is told the layout, and in a log the pattern of the number, which Stima finds for itself.
"""

import polars as pl

x = pl.col("x")


def keys(file):
    return extracted(file, r"latency=([\d.]+)")


def prose(file):
    return extracted(file, r"took ([\d.]+)")


def go(file):
    return extracted(file, r"([\d.]+) ns/op")


def records(file):
    return moments(pl.scan_ndjson(file, schema={"x": pl.Float64}))


def markdown(file):
    rows = pl.scan_csv(file, separator="|", skip_rows_after_header=1, infer_schema=False)
    return moments(rows.select(x=pl.col(" x ").str.strip_chars().cast(pl.Float64)))


def thousands(file):
    rows = pl.scan_csv(file, infer_schema=False)
    return moments(rows.select(x.str.replace_all(",", "", literal=True).cast(pl.Float64)))


def breaks(file):
    return moments(pl.read_csv(file, columns=["x"]).lazy())


def extracted(file, pattern):
    lines = pl.scan_csv(file, has_header=False, separator="\x1f", quote_char=None, schema={"x": pl.String})
    return moments(lines.select(x.str.extract(pattern).cast(pl.Float64)))


def moments(rows):
    return rows.select(n=x.count(), mean=x.mean(), variance=x.var()).collect(engine="streaming").row(0)
