"""iminuit's Poisson line and SciPy's distribution fits, on values that are already in memory."""

import numba
import numpy as np
from iminuit import Minuit
from scipy import stats

columns = []


def load(file, count):
    columns[:] = np.fromfile(file).reshape(count, -1)


@numba.njit(fastmath=True)
def objective(x, y, slope, intercept):
    total = 0.0
    for j in range(len(x)):
        mean = max(slope * x[j] + intercept, 1e-300)
        total += mean - y[j] * np.log(mean)
    return total


def line_with_iminuit():
    x, y = columns
    minuit = Minuit(lambda slope, intercept: objective(x, y, slope, intercept), slope=0.0, intercept=y.mean())
    minuit.errordef = Minuit.LIKELIHOOD
    minuit.migrad().hesse().minos(cl=0.95)
    return [minuit.values[name] + end for name in minuit.parameters for end in ends(minuit.merrors[name])]


def ends(error):
    return 0, error.lower, error.upper


def weibull_with_scipy():
    shape, _, scale = stats.weibull_min.fit(columns[0], floc=0)
    return [shape, scale]


def student_t_with_scipy():
    # From its default start, SciPy stops far from the optimum on this data.
    low, middle, high = np.percentile(columns[0], [25, 50, 75])
    degrees, location, scale = stats.t.fit(columns[0], 5, loc=middle, scale=(high - low) / 1.5)
    return [location, scale, degrees]
