"""Arabic gender rewriting: the corpus of the 2022 shared task, and its evaluation."""
