"""Parts of speech and names for corpora that have none, from spaCy."""

from diens.tagging.tagger import tag_untagged

__all__ = ["tag_untagged"]
