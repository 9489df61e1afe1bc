import os
import pickle
import shutil
import subprocess
import sys
from importlib import import_module

import pytest

spacy = pytest.importorskip("spacy", reason="needs spaCy: run `make tagger`")

TEXT, CLUSTER = "Jan komt. Hij zoekt zijn fiets.", ["Jan", "Hij", "zijn"]


def pipeline(model, **config):
    import_module("diens.resolver.spacy_component")
    nlp = spacy.blank("nl")
    nlp.add_pipe("diens", config={"model": str(model), **config})
    return nlp


def cluster(nlp):
    doc = nlp(TEXT)  # its spans live only as long as it does
    return [span.text for span in doc.spans["coref_clusters_1"]]


def test_a_saved_pipeline_has_the_users_own_model(fitted_model, tmp_path):
    nlp = pipeline(shutil.copytree(fitted_model, tmp_path / "own"))
    nlp.to_disk(tmp_path / "saved")
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "own")
    moved = (tmp_path / "saved").rename(tmp_path / "moved")
    spacy.load(moved).to_disk(moved)
    assert cluster(spacy.load(moved)) == CLUSTER


def test_in_8_bits_it_can_be_pickled(fitted_model):
    nlp = pipeline(fitted_model, int8=True)
    assert cluster(nlp) == cluster(pickle.loads(pickle.dumps(nlp))) == CLUSTER


def test_in_8_bits_it_works_in_several_processes(fitted_model):
    """In a process of its own, which can be stopped if it hangs."""
    program = f"""
import spacy, torch, diens.resolver.spacy_component
torch.set_num_threads(2)
nlp = spacy.blank("nl")
nlp.add_pipe("diens", config={{"model": {str(fitted_model)!r}, "int8": True}})
nlp({TEXT!r})
print(*(doc._.people[0]["name"] for doc in nlp.pipe([{TEXT!r}] * 4, n_process=2, batch_size=1)))
"""
    command, environment = [sys.executable, "-c", program], os.environ | {"OMP_NUM_THREADS": "2"}
    assert subprocess.check_output(command, env=environment, timeout=200).split() == [b"Jan"] * 4
