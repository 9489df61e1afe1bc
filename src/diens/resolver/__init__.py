"""A trained model at work: on texts, on folders, on an editor's files, and in spaCy."""
