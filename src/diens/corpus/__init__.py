"""Split a corpus, cut it into passages, drop singletons, sample it and count it."""
