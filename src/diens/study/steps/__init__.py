"""The workflow's steps that training or prediction depends on.

Snakemake reruns a `script:` rule when its file is merely reinstalled, and then all that follows.
So these run as `python -m diens.study.steps MODULE.FUNCTION LOG ARGUMENTS...`.
"""
