"""A language that is only a user's folder of tables."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from in_process import jobs_of, load, run_all, whole
from studies import snakemake
from toy import FILES, FORMS, PAGE, pronoun, story, write_example, write_stories

from diens import Resolver
from diens.audit import audit
from diens.cli import main
from diens.errors import InputError
from diens.formats import read_corpus
from diens.lang import load_language
from diens.rewrite import rewrite
from diens.text.tokens import tokenise

SMALL = (
    "model: {hidden_size: 16}\nany_pronoun: {finder_epochs: 1}\n"
    "training: {epochs: 1, continual_epochs: 1, precision: fp32}\n"
)
STUDY = "language: toy\ncorpus: {source: corpus.conllu}\n"


@pytest.fixture(autouse=True)
def example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_example(tmp_path)
    write_stories(tmp_path / "corpus.conllu", map(story, range(8)))


def diens(command):
    return main(shlex.split(command))


def keep_sets(*names):
    header, *rows = FILES["toy/pronouns.csv"].splitlines()
    kept = [row for row in rows if row.split(",")[0] in names]
    Path("toy/pronouns.csv").write_text("\n".join([header, *kept]))


def words(sentences):
    return [word for sentence in sentences for word, *_ in sentence]


def test_the_manuals_example(capsys):
    commands = re.findall(r"(?m)^diens (.*)", PAGE)
    assert list(map(diens, commands)) == [0, 0]
    [written] = read_corpus("lo.conllu")
    assert " ".join(written.words) == "ANON_0 dorma . Lo vida los sibo ."
    assert f"*{' '.join(written.words)}*" in PAGE
    assert written.language == "tov"
    assert re.search(r"\n2 pronouns\n.*language:tov", capsys.readouterr().out)


@pytest.mark.parametrize("target", FORMS)
def test_a_swap_changes_only_the_pronouns_and_can_be_undone(target):
    seeds, kept = range(40), {"language": load_language("toy"), "keep_names": True}
    path = write_stories(Path("ka.conllu"), (story(seed, ("ka", "ka")) for seed in seeds))
    for seed, source in zip(seeds, read_corpus(path), strict=True):
        swapped = rewrite(source, target, keep_nouns=True, **kept).document
        assert swapped.words == words(story(seed, (target, target)))
        assert (swapped.clusters, swapped.sentence_ends) == (source.clusters, source.sentence_ends)
        assert rewrite(swapped, "ka", keep_nouns=True, **kept).document.words == source.words


def test_tags_tell_the_roles_of_one_form_and_a_singular_from_a_plural():
    Path("toy/pack.yaml").write_text("plurals: lo")
    Path("toy/pronouns.csv").write_text(FILES["toy/pronouns.csv"].replace("min,mis", "min,min"))
    tagged = [
        pronoun("min", "Case=Dat"),
        pronoun("min", "Number=Plur|Poss=Yes"),  # the number of what is possessed
        pronoun("lo", "Case=Nom"),
        pronoun("lo", "Case=Nom|Number=Sing"),
    ]
    [document] = read_corpus(write_stories(Path("roles.conllu"), [[tagged]]))
    assert rewrite(document, "ka", language="toy").document.words == ["kan", "kas", "lo", "ka"]


def test_nouns_are_optional_and_abbreviations_are_kept():
    Path("toy/nouns.csv").unlink()
    [document] = read_corpus("story.conllu")
    assert rewrite(document, "mi", language="toy").document.words[3:7] == [
        "Mi", "vida", "mis", "fratro",
    ]  # fmt: skip
    assert tokenise("Dr. Tomo.", language="toy").document.words == ["Dr.", "Tomo", "."]


def test_columns_go_by_their_names():
    Path("toy/nouns.csv").write_text("note;Replacement;Noun\na brother;sibo;fratro\n;sibo;soro\n")
    assert rewrite(read_corpus("story.conllu")[0], "mi", language="toy").document.words[6] == "sibo"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("pack.yaml", "reference", "referense", ":3: referense: unknown key.*'reference'"),
        ("pack.yaml", "ence: ka", "ence: he", ":3: reference: use one of ka, mi"),
        ("pack.yaml", "code: tov", "code: ../tov", ":2: code: "),
        ("pack.yaml", "code: tov", "tagger: x", ":2: tagger: unknown key"),
        ("pack.yaml", "code: tov", "code: a: b", ":2: not YAML"),
        ("pronouns.csv", "object,", "", ":1: the header must be name,subject,object"),
        ("pronouns.csv", "lon,", "", ":4: expected 5 cells"),
        ("pronouns.csv", "neutral", "neuter", ":4: kind is 'neuter'"),
        ("pronouns.csv", "zu,zu", "mi,zu", ":5: 'mi' is listed twice"),
        ("pronouns.csv", "gendered", "neutral", ": needs a set of the kind gendered"),
        ("pronoun_words.csv", "tu", "tu mem", ":3: expected 1 cell"),
        ("nouns.csv", "soro,sibo", "soro", ":3: expected 2 cells"),
    ],
)
def test_a_wrong_pack_is_refused_with_its_place(capsys, file, old, new, message):
    Path("toy", file).write_text(FILES[f"toy/{file}"].replace(old, new))
    assert diens("rewrite story.conllu --language toy --pronouns lo -o out.conllu") == 2
    assert re.search(f"toy/{file}{message}", capsys.readouterr().err)
    assert not Path("out.conllu").exists()


def test_no_and_on_are_words_and_not_truth_values():
    Path("toy/pack.yaml").write_text("code: no\nreference: on")
    Path("toy/pronouns.csv").write_text(FILES["toy/pronouns.csv"].replace("ka,ka,", "on,ka,"))
    Path("toy").rename("no")
    config = load(STUDY.replace("toy", "no") + "experiments: {evaluation: {sets: [on, lo]}}").config
    assert (config.pack.code, config.pack.reference) == ("no", "on")
    assert config.experiments.evaluation.sets == ("on", "lo")


def test_an_audit_finds_the_gap_of_a_system_that_knows_only_gendered_pronouns():
    def system(document):
        clusters = []
        for at, word in enumerate(document.words):
            if word.startswith("ANON"):
                clusters.append([(at, at + 1)])
            elif clusters and word.lower() in FORMS["ka"] + FORMS["mi"]:
                clusters[-1].append((at, at + 1))
        return clusters

    scores = audit("corpus.conllu", system, "audit", language="toy").scores
    own = scores.query("model == 'system' and metric == 'pronoun_score' and test_set != 'regular'")
    expected = {"ka": 100, "mi": 100, "lo": 0, "unseen": 0}
    assert dict(zip(own.test_set, own.value, strict=True)) == expected


@pytest.mark.parametrize(("method", "sets"), [("any", FORMS), ("none", ["ka", "mi"])])
def test_a_model_outlives_its_packs_folder(tiny_encoder, method, sets):
    keep_sets(*sets)
    Path("small.yaml").write_text(SMALL)
    flags = f"--language toy --config small.yaml --encoder {tiny_encoder} --method {method}"
    assert diens(f"train corpus.conllu --dev corpus.conllu {flags} -o model") == 0
    shutil.rmtree("toy")
    assert diens("export model -o exported") == 0
    assert diens("predict model corpus.conllu -o first.jsonl") == 0
    shutil.rmtree("model")
    assert diens("predict exported corpus.conllu -o second.jsonl") == 0
    assert read_corpus("first.jsonl") == read_corpus("second.jsonl")
    assert Resolver.load("exported").language == "tov"
    assert "resolver for Tovan" in Path("exported/README.md").read_text()
    assert json.loads(Path("exported/model.json").read_text())["languages"] == ["languages/tov"]


def test_a_study_makes_its_test_sets():
    keep_sets("ka", "mi", "lo")
    table = Path("toy/pronouns.csv")
    table.write_text(table.read_text().replace("lo,lo,", "lo-lon,lo,"))
    Path("tiny.yaml").write_text(STUDY + "split: {dev: corpus-0, test: corpus-1}")
    planned = snakemake(".", "test_sets", "--dry-run", "--configfile", "tiny.yaml")
    made = set(re.findall(r"output: results/tiny/sets/test/(\S+)\.parquet", planned))
    assert made == {"regular", "baseline", "ka", "mi", "lo-lon", "one_keep", "one_lo-lon"}
    study = load(Path("tiny.yaml").read_text())
    run_all(study, jobs_of(study.version("test", "lo-lon")))
    [document] = read_corpus("results/tiny/sets/test/lo-lon.parquet")
    expected = words(story(1, ("lo", "lo")))
    assert len(document.pronouns) >= 4
    assert all(document.words[at] == expected[at] for at in document.pronouns)


@pytest.mark.parametrize(
    ("sets", "experiments", "methods"),
    [
        (["ka", "lo"], ("evaluation", "debiasing", "low_resource"), {"cda"}),
        (["ka", "zu", "delex"], ("evaluation", "debiasing", "unseen", "neopronouns"), {"delex"}),
    ],
)
def test_a_study_leaves_out_what_the_pack_has_no_set_for(sets, experiments, methods):
    keep_sets("mi", *sets)
    study = load(STUDY)
    assert study.config.run == experiments
    assert {study.plan.models[each].method for each in study.compared} == {
        "none", "trivial", "last_name", *methods,
    }  # fmt: skip


def test_a_study_of_gendered_sets_alone_ends_in_a_report(tiny_encoder):
    keep_sets("ka", "mi")
    study = load(f"{STUDY}{SMALL}encoder: {tiny_encoder}")
    run_all(study, whole(study))
    scores = pd.read_parquet("results/tiny/tables/scores.parquet")
    assert set(scores.test_set) == {"regular", "baseline", "ka", "mi"}
    assert Path("results/tiny/report.html").exists()


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ("run: unseen", "tiny.yaml:3: run: Tovan has no pronoun set for 'unseen'"),
        ("experiments: {debiasing: {methods: cda}}", "pronouns.csv: the method cda needs a neut"),
        ("sweeps: {s: {method: delex, model: {window: 9}}}", "delex needs a set named delex"),
    ],
)
def test_asking_for_a_missing_set_is_refused(asked, message):
    keep_sets("ka", "mi")
    with pytest.raises(InputError, match=message):
        load(STUDY + asked)


def test_a_study_needs_a_corpus():
    with pytest.raises(InputError, match="Tovan has no sample; name your corpus"):
        load("language: toy")
