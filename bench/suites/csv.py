"""Each peer's fastest way from a CSV file to the count, mean and variance of its column x.

Each imports only its own library, so that a cold start pays for no other.
"""


def with_polars(file, by):
    import polars as pl

    x = pl.col("x")
    wanted = [x.count().alias("n"), x.mean().alias("mean"), x.var().alias("variance")]
    table = pl.scan_csv(file)
    query = table.group_by(by).agg(wanted).sort(by).drop(by) if by else table.select(wanted)
    return [value for row in query.collect(engine="streaming").rows() for value in row]


def with_duckdb(file, by):
    import duckdb

    grouping = f"group by {by} order by {by}" if by else ""
    rows = duckdb.execute(f"select count(x), avg(x), var_samp(x) from read_csv(?) {grouping}", [file]).fetchall()
    return [value for row in rows for value in row]


def with_pandas(file, by):
    import pandas as pd

    table = pd.read_csv(file, usecols=["x", by] if by else ["x"])
    return (table.groupby(by) if by else table)["x"].agg(["count", "mean", "var"]).to_numpy().ravel().tolist()
