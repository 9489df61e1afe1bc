"""From a validated config to the models, evaluations and steps of a study."""
