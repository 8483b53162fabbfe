"""Each peer's fastest way from a CSV file to the count, mean and variance of its column x.

Each imports only its own library, so that a cold start pays for no other.
"""


def with_polars(file, by):
    import polars as pl

    x = pl.col("x")
    wanted = [x.count().alias("n"), x.mean().alias("mean"), x.var().alias("variance")]
    # Streaming is its faster way with groups, and reading at once without.
    if by:
        result = pl.scan_csv(file).group_by(by).agg(wanted).sort(by).drop(by).collect(engine="streaming")
    else:
        result = pl.read_csv(file, columns=["x"]).select(wanted)
    return [value for row in result.rows() for value in row]


def with_duckdb(file, by):
    import duckdb

    grouping = f"group by {by} order by {by}" if by else ""
    rows = duckdb.execute(f"select count(x), avg(x), var_samp(x) from read_csv(?) {grouping}", [file]).fetchall()
    return [value for row in rows for value in row]


def with_pandas(file, by):
    import pandas as pd

    table = pd.read_csv(file, usecols=["x", by] if by else ["x"])
    return (table.groupby(by) if by else table)["x"].agg(["count", "mean", "var"]).to_numpy().ravel().tolist()
