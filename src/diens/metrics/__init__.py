"""Coreference metrics: pure functions of key and response clusters."""

from diens.metrics.evaluation import Scores, score

__all__ = ["Scores", "score"]
