"""The logistic regression with which the benchmarks fit a model's few weights."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit


def logistic_weights(rows: ArrayLike, labels: ArrayLike, counts: ArrayLike = 1) -> np.ndarray:
    """With a standard normal prior."""
    x, y, times = (np.asarray(each, float) for each in (rows, labels, counts))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = x @ weights
        value = (times * (np.logaddexp(0, odds) - y * odds)).sum() + weights @ weights / 2
        return value, x.T @ (times * (expit(odds) - y)) + weights

    return minimize(loss, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x
