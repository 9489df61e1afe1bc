"""CoNLL-U with CorefUD's `Entity=` annotation."""
