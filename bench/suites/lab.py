"""iminuit on the effective-variance chi-square, compiled into one loop with the curve's slope written out."""

import math

import numba
import numpy as np
from iminuit import Minuit


def line(x, m, q):
    return m * x + q, m


def decay(x, A, tau, B):
    height = A * math.exp(-x / tau)
    return height + B, -height / tau


CURVES = {"line": line, "exponential-background": decay}
work = {}


def prepare(file, preset):
    columns = np.fromfile(file).reshape(4, -1)
    f = numba.njit(CURVES[preset], fastmath=True)

    @numba.njit(fastmath=True)
    def chi_square(x, y, sx, sy, theta):
        total = 0.0
        for i in range(len(x)):
            height, slope = f(x[i], *theta)
            total += (y[i] - height) ** 2 / (sy[i] ** 2 + (slope * sx[i]) ** 2)
        return total

    x, y, sx, sy = columns
    work["cost"] = lambda *theta: chi_square(x, y, sx, sy, theta)


def with_iminuit(start):
    fit = Minuit(work["cost"], *map(float, start.values()), name=list(start)).migrad().hesse().minos(cl=0.95)
    return [fit.values[name] + end for name in start for end in (0, fit.merrors[name].lower, fit.merrors[name].upper)]
