"""The learning rate over time."""


def rate_factor(step: int, steps: int, warmup: float) -> float:
    """Rise linearly over the first `warmup` of all steps, then fall linearly to 0."""
    rising = int(warmup * steps)
    return (step + 1) / (rising + 1) if step < rising else (steps - step) / (steps - rising)
