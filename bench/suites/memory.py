"""polars on a large CSV file, streaming. Its import is timed, as the loading of Stima is."""

import resource
import sys


def gaussian(file):
    return summarised(file, lambda x: [x.count(), x.mean(), x.var()])


def robust(file):
    def wanted(x):
        percentiles = [x.quantile(p, "linear") for p in (0.5, 0.95, 0.99)]
        return [x.count(), *percentiles, (x - x.median()).abs().median()]

    return summarised(file, wanted)


def summarised(file, wanted):
    import polars as pl

    named = [each.alias(str(i)) for i, each in enumerate(wanted(pl.col("x")))]
    return pl.scan_csv(file).select(named).collect(engine="streaming").row(0)


def peak_bytes():
    """It counts the pages of the file that polars maps."""
    return [resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)]
