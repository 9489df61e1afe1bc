"""From predictions to the long table, and what derives from it."""

SCORED = ("scores", "pronouns", "behaviour_cases", "confusions")  # the tables of each model
TABLES = (*SCORED, "gaps", "pruning", "behaviour")  # of all models together
STUDY_TABLES = (*TABLES, "intervals", "claims")
# The columns in which two models agree if they differ only in their seed or sample.
SETUP = ["encoder", "method", "mode", "variant", "pronouns", "fraction", "train_docs"]
FURTHER = "test-"  # in the column `split`, starts the name of a further test corpus
