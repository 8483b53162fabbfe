"""emcee on a Gaussian peak, with the density of all walkers computed at once."""

import emcee
import numpy as np

WALKERS, STEPS, WARM_UP = 64, 3000, 200
TRUTH = np.array([50, 42, 6, 10])
columns = []


def load(file):
    columns[:] = np.fromfile(file).reshape(3, -1)


def log_density(theta):
    x, y, error = columns
    A, mu, sigma, B = theta.T
    curve = A[:, None] * np.exp(-((x - mu[:, None]) ** 2) / (2 * sigma[:, None] ** 2)) + B[:, None]
    priors = ((A - 50) / 20) ** 2 + ((mu - 40) / 10) ** 2 + (np.log(sigma) - 2) ** 2 + ((B - 10) / 10) ** 2
    return -0.5 * ((((y - curve) / error) ** 2).sum(axis=1) + priors) - np.log(sigma)


def with_emcee():
    """The effective number of draws, then the means."""
    np.random.seed(1)
    sampler = emcee.EnsembleSampler(WALKERS, len(TRUTH), log_density, vectorize=True)
    sampler.run_mcmc(TRUTH + 0.1 * np.random.randn(WALKERS, len(TRUTH)), STEPS)
    draws = sampler.get_chain(discard=WARM_UP, flat=True)
    return [len(draws) / sampler.get_autocorr_time(discard=WARM_UP).max(), *draws.mean(axis=0)]
