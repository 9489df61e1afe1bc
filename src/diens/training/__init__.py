"""Train a model, and resume where it stopped."""
