"""Measure the gap of any resolver."""

from diens.audit.running import Audit, audit, export_test_sets
from diens.audit.systems import Command, Predictions

__all__ = ["Audit", "Command", "Predictions", "audit", "export_test_sets"]
