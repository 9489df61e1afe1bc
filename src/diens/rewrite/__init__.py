"""Rewrite a document with other pronouns, without names and without gendered nouns."""

from diens.lang.draft import Change, Rewritten
from diens.rewrite.pipeline import mark_pronouns, rewrite

__all__ = ["Change", "Rewritten", "mark_pronouns", "rewrite"]
