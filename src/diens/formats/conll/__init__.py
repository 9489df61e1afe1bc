"""CoNLL-2012, in its many dialects."""
