import sys
from contextlib import chdir
from inspect import CO_OPTIMIZED
from types import SimpleNamespace

import pytest
from in_process import load, run, whole

from diens.core.files import PACKAGE, RESOURCES
from diens.formats import read_corpus, write_corpus
from diens.study import steps


@pytest.fixture(scope="package")
def finished(tiny_encoder, tmp_path_factory):
    """A study with every kind of job, and for each job the code that ran in it."""
    folder = tmp_path_factory.mktemp("finished")
    documents = read_corpus(RESOURCES / "sample/news.inline")
    for name, own in (("train", documents[:3]), ("dev", documents[3:4]), ("test", documents[4:5])):
        write_corpus(own, folder / f"corpus/{name}.parquet")
    config = {
        "corpus": {"source": "corpus"},
        "split": {"dev": documents[3].name, "test": documents[4].name},
        "encoder": str(tiny_encoder),
        "model": {"hidden_size": 16},
        "training": {"epochs": 1, "continual_epochs": 1, "precision": "fp32"},
        "any_pronoun": {"finder_epochs": 1},
        "run": ["evaluation", "debiasing", "low_resource", "unseen"],
        "experiments": {
            "evaluation": {"sets": ["hij", "die"]},
            "debiasing": {"methods": ["cda", "any"], "modes": "continual"},
            "low_resource": {"fractions": [], "counts": 2, "partitions": 1},
            "unseen": {"detail": True},
        },
        "behaviour": {"cases": 1},
        "systems": {"echo": {"command": "cp {input} {output}"}},
    }
    with chdir(folder):
        study = load(config)
        executed = {job: traced(job, study.root) for job in whole(study).values()}
    return SimpleNamespace(folder=folder, config=config, executed=executed)


@pytest.fixture(scope="package")
def trace():
    return traced


def traced(job, root):
    """The functions of diens that run within the job's step, as (file, first line)."""
    seen, validate_call = set(), steps.validate_call

    def watched(step):
        def call(**arguments):
            before = sys.gettrace()
            sys.settrace(lambda frame, *_: seen.add(frame.f_code))
            try:
                validate_call(step)(**arguments)
            finally:
                sys.settrace(before)

        return call

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(steps, "validate_call", watched)
        run(job, root)
    return {
        (code.co_filename, code.co_firstlineno)
        for code in seen
        if code.co_filename.startswith(str(PACKAGE))
        and code.co_filename.endswith(".py")
        and code.co_flags & CO_OPTIMIZED  # not the body of a module or a class, run on import
    }
