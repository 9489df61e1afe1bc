"""Call one step with keyword arguments that are given as JSON objects."""

import json
import sys
from importlib import import_module

from pydantic import validate_call

from diens.study.job_log import job_log


def main(step: str, log: str, *arguments: str) -> None:
    module, function = step.split(".")
    with job_log(log):
        call = validate_call(getattr(import_module(f"diens.study.steps.{module}"), function))
        call(**{key: value for part in arguments for key, value in json.loads(part).items()})


if __name__ == "__main__":
    main(*sys.argv[1:])
