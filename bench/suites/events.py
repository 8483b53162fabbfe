"""iminuit on the unbinned likelihood of a decay over a flat background, from a start near the answer."""

import math

import numba
import numpy as np
from iminuit import Minuit

events = []


def load(file):
    events[:] = [np.fromfile(file)]


@numba.njit(fastmath=True)
def objective(x, window, tau, share):
    signal = share / (tau * (1 - math.exp(-window / tau)))
    background = (1 - share) / window
    total = 0.0
    for value in x:
        total -= 2 * math.log(signal * math.exp(-value / tau) + background)
    return total


def decay_with_iminuit(window):
    fit = Minuit(lambda tau, share: objective(events[0], window, tau, share), tau=2.0, share=0.8)
    fit.limits = [(0, None), (0, 1)]
    fit.migrad().hesse().minos(cl=0.95)
    return [fit.values["tau"] + end for end in (0, fit.merrors["tau"].lower, fit.merrors["tau"].upper)]
