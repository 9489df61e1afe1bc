"""Measure the gap of any resolver."""

from diens.audit.running import Audit, audit, export_test_sets
from diens.audit.systems import Batch, Command, Library, Predictions, System
from diens.audit.writing.running import WritingAudit, audit_writing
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
    "WritingAudit",
    "audit",
    "audit_writing",
    "export_test_sets",
]
