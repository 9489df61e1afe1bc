"""Measure the gap of any resolver."""

from diens.audit.running import Audit, audit, export_test_sets
from diens.audit.systems import Batch, Command, Library, Predictions, System
from diens.llm import Endpoint, LocalModel

__all__ = [
    "Audit",
    "Batch",
    "Command",
    "Endpoint",
    "Library",
    "LocalModel",
    "Predictions",
    "System",
    "audit",
    "export_test_sets",
]
