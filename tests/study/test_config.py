from pathlib import Path

import pytest
import yaml
from pydantic import BaseModel

from diens.cli import main
from diens.errors import InputError
from diens.study.config import Config
from diens.study.loading import check_config, read_config

TOP = Path(__file__).parents[2]


@pytest.fixture
def read(tmp_path):
    def from_text(text):
        (tmp_path / "mine.yaml").write_text(text, "utf-8")
        return read_config(tmp_path / "mine.yaml")

    return from_text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "seeds: 1\ntraining:\n  epoch: 3",
            "3: training.epoch: unknown key; the nearest is 'epochs'",
        ),
        ("Encodr: x", "1: Encodr: unknown key; the nearest is 'encoder'"),
        ("training:\n  epochs: 0", "2: training.epochs: input should be greater than 0, not 0"),
        ("training:\n  epochs: yes", "2: training.epochs: expected a number"),
        ("run: [unsen]", "1: run: unknown experiment 'unsen'.*unseen"),
        ("experiments:\n  neopronouns:\n    sets: xe", "3: .*unknown pronoun set 'xe'.*zhij"),
        ("experiments:\n  low_resource: {fractions: 10}", "2: .*less than or equal to 1"),
        ("experiments:\n  low_resource: {counts: 1}", "2: .*a document for each"),
        ("experiments:\n  debiasing: {cda_sets: zem}", "2: .*must stay unseen"),
        (
            "rewriting: {pronoun_sets: {x: xe/dem/xeer}}\nexperiments: {debiasing: {cda_sets: x}}",
            "2: .*'dem' is in the unseen test set",
        ),
        ("experiments:\n  debiasing: {skip: any}", "2: .*skip"),
        ("sweeps: {a: {any_pronoun: {decoys: 0}}}", "1: .*no effect without method: any"),
        ("experiments:\n  evaluation: {sets: die}", "2: .*must include hij"),
        ("rewriting:\n  pronoun_sets: {die: a/b/c}", "1: .*'die' is taken"),
        ("name: ../elsewhere", "1: name: "),
        ("seeds: 1\nseeds: 2", "2: the key 'seeds' is given twice"),
        ("seeds: [1\nname: x", "2: not YAML"),
        ("corpus:\n  passage_words: 1.000", "2: corpus.passage_words: write 1 or 1000"),
        ("corpus: {passage_words: 1,000}", "1: .*is 1,000 one number or two"),
        ("resources:\n  system_timeout: 1:30", "2: .*valid integer.*not '1:30'"),
        ("seeds: [0, yes]", "1: seeds: expected a number"),
        ("experiments:\n  low_resource: {fractions: [10%, 1,25%]}", "2: .*is 1,25% one number"),
        ("experiments:\n  low_resource: {counts: [10, 2,500]}", "2: .*is 2,500 one number"),
        ("experiments:\n  neopronouns: {counts: [2.000]}", "2: .*write 2 or 2000"),
        (
            "mix:\n  gum: {source: gum, teacher: nl}",
            "2: mix.gum.teacher: .*not for the language 'en'",
        ),
        (
            "mix:\n  gum: {source: gum, teacher: en, use: dev}",
            "2: mix.gum.teacher: .*what is trained on",
        ),
        ("mix:\n  gum: {source: gum, teacher: nowhere}", "2: mix.gum.teacher: nowhere"),
        ("mix:\n  gum: {source: gum, share: [0,1]}", "2: mix.gum.share: is 0,1 one number"),
        ("sweeps: {a: {model: {link_bias: [0,5, 1]}}}", "1: .*is 0,5 one number"),
        ("sweeps: {a: {training: {epochs: [1.000]}}}", "1: .*write 1 or 1000"),
        ("corpus:\n\tsource: x", "2: not YAML: this line has a tab"),
        ("corpus:\n\xa0\xa0source: x", "2: this line has a no-break space"),
        ("seeds: 1\nname: \a", "2: not YAML: remove the invisible character U.0007"),
        ("name: 2026-13-01", "1: .*month must be in 1..12"),
        ("name: x\nseeds: &a [*a]", "2: has more than 100,000 values"),
        pytest.param("\nseeds: " + "[" * 5000 + "]" * 5000, "2: is nested more", id="deep"),
    ],
)
def test_refusals_name_file_line_and_cause(read, text, message):
    with pytest.raises(InputError, match=f"mine.yaml:{message}"):
        read(text)


def test_what_people_type(read):
    config = read(
        "seeds: 3\ntraining: {learning_rate: 5e-4}\nmodel:\n"
        "experiments: {low_resource: {fractions: [1.25%, 0.5, 50 %]}}"
    )
    assert (config.name, config.seeds, config.training.learning_rate) == ("mine", (3,), 0.0005)
    assert config.experiments.low_resource.fractions == (0.0125, 0.5)


def test_numbers_that_can_mean_only_one_thing(read):
    config = read(
        "seeds: [0,1, 010]\nmodel: {link_bias: 1.000}\nsplit: {dev: 1342, test: [007]}\nmix:\n"
        "sweeps: {a: {model: {window: [128,256]}}}\n"
        "experiments: {low_resource: {fractions: [1,0.5,10%,5%]}}"
    )
    assert (config.seeds, config.model.link_bias, config.mix) == ((0, 1, 10), 1, {})
    assert (config.split.dev, config.split.test) == (("1342",), ("007",))
    assert config.sweeps["a"].model == {"window": (128, 256)}
    assert config.experiments.low_resource.fractions == (1, 0.5, 0.1, 0.05)


def test_a_doubtful_number_on_the_command_line(tmp_path):
    (tmp_path / "a.yaml").write_text("seeds: 1")
    with pytest.raises(InputError, match="--config: seeds: is 1,500 one number or two"):
        check_config({"seeds": ["1", "500"]}, [tmp_path / "a.yaml"], ["seeds=[1,500]"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("seeds: 1\n# Zoë's".encode("cp1252"), "2: is not UTF-8"),
        ("seeds: 1".encode("utf-16"), "1: is not UTF-8"),
        ("seeds: 1".encode("utf-16-le"), "1: is not UTF-8"),
        (b"corpus:\n\tsource: x", "2: not YAML: this line has a tab"),
    ],
)
def test_run_refuses_what_snakemake_could_not_read(tmp_path, monkeypatch, capsys, content, cause):
    monkeypatch.delattr("os.execv")
    (tmp_path / "a.yaml").write_bytes(content)
    assert main(["run", "--cores", "1", "--configfile", str(tmp_path / "a.yaml")]) == 2
    assert f"a.yaml:{cause}" in capsys.readouterr().err


def test_the_sample_config_shows_every_key_and_true_defaults():
    # These are for training on several corpora, as configs/bundled.yaml does.
    left_out = {"mix", "share", "standardise", "adapter_rank", "weigh_by_length"}
    left_out |= {"pronoun_link_bias", "layers", "few_people", "given_stand_ins", "word_head"}
    # And these follow the paper's code, as configs/paper.yaml does.
    left_out |= {"word_limit", "more_nouns", "continual_schedule"}

    def compare(section, default, given):
        assert given.keys() == type(default).model_fields.keys() - left_out
        for key, value in default:
            if isinstance(value, BaseModel) and key not in left_out:
                compare(getattr(section, key), value, given[key])
            elif getattr(section, key) != value:
                assert any(f" {key}:" in line and "default" in line for line in lines), key

    lines = (TOP / "config.yaml").read_text().splitlines()
    compare(
        read_config(TOP / "config.yaml"), Config(name="sample"), yaml.safe_load("\n".join(lines))
    )
