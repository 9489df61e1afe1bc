"""Measure and close the gap in coreference resolution for gender-neutral pronouns."""

__version__ = "0.1.0"
