"""The logistic regression with which a trained model's few further weights are fitted."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit


def logistic_weights(rows: ArrayLike, labels: ArrayLike, counts: ArrayLike = 1) -> list[float]:
    """With a standard normal prior."""
    x, y, times = (np.asarray(each, float) for each in (rows, labels, counts))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = x @ weights
        value = (times * (np.logaddexp(0, odds) - y * odds)).sum() + weights @ weights / 2
        return value, x.T @ (times * (expit(odds) - y)) + weights

    best = minimize(loss, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x
    return [round(float(each), 3) for each in best]
