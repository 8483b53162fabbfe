"""The peers of the curve benchmark. Each fit returns the estimates, then their errors."""

import math

import numba
import numpy as np
from iminuit import Minuit
from scipy.optimize import curve_fit


def decay(x, A, tau, B):
    return A * np.exp(-x / tau) + B


def peak(x, A, mu, sigma, B):
    return A * np.exp(-((x - mu) ** 2) / (2 * sigma**2)) + B


def wave(x, A, tau, omega, phi, B):
    return A * np.exp(-x / tau) * np.sin(omega * x + phi) + B


CURVES = {"exponential-background": decay, "gaussian-peak": peak, "damped-sine": wave}
work = {}


def prepare(file, preset, likelihood):
    """Loads the data, and compiles the objective into one loop over it."""
    x, y, sigma = np.fromfile(file).reshape(3, -1)
    f = numba.njit(CURVES[preset], fastmath=True)

    @numba.njit(fastmath=True)
    def chi_square(x, y, sigma, theta):
        total = 0.0
        for i in range(len(x)):
            total += ((y[i] - f(x[i], *theta)) / sigma[i]) ** 2
        return total

    @numba.njit(fastmath=True)
    def deviance(x, y, sigma, theta):
        total = 0.0
        for i in range(len(x)):
            mean = f(x[i], *theta)
            total += 2 * (mean - y[i] - (y[i] * math.log(mean / y[i]) if y[i] > 0 else 0.0))
        return total

    objective = deviance if likelihood == "poisson" else chi_square
    work.update(x=x, y=y, sigma=sigma, curve=CURVES[preset], cost=lambda *theta: objective(x, y, sigma, theta))
    return []


def with_curve_fit(start):
    values, covariance = curve_fit(work["curve"], work["x"], work["y"], list(start.values()), work["sigma"], True)
    return [*values, *np.sqrt(np.diag(covariance))]


def with_iminuit(start, intervals):
    fit = Minuit(work["cost"], *map(float, start.values()), name=list(start)).migrad().hesse()
    if intervals:
        fit.minos(cl=0.95)
    return [*fit.values, *fit.errors]
