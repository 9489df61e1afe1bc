"""What can be audited: the protocol in `protocol`, and an adapter of it in each other module."""

from diens.audit.systems.command import Command, Predictions
from diens.audit.systems.library import Library
from diens.audit.systems.protocol import Batch, System

__all__ = ["Batch", "Command", "Library", "Predictions", "System"]
