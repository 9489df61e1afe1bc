import json
import shutil
from dataclasses import replace
from pathlib import Path

import outside_system
import pandas as pd
import psutil
import pytest
from outside import CORPUS, command

from diens import Resolver
from diens.audit import Command, audit, export_test_sets
from diens.cli import main
from diens.errors import InputError

OUT = Path("an audit's results")


@pytest.fixture(autouse=True)
def corpus():
    Path("key.inline").write_text(CORPUS)


@pytest.fixture
def run(capsys):
    def audit_command(*arguments, status=0, output=OUT):
        assert main(["audit", "key.inline", "-o", str(output), *arguments]) == status
        captured = capsys.readouterr()
        return captured.out + captured.err

    return audit_command


def values(metric, model="system"):
    scores = pd.read_parquet(OUT / "scores.parquet")
    own = scores[(scores.model == model) & (scores.metric == metric)]
    return dict(zip(own.test_set, own.value, strict=True))


def calls():
    return Path("calls").read_text().split("\0")[:-1]


def test_a_system_that_knows_only_hij_and_zij(run):
    output = run("--command", command("gendered"), "--fail-above", "74", status=1)
    expected = {"regular": 75, "hij": 75, "zij": 75, "hen": 0, "die": 0, "unseen": 0}
    assert values("pronoun_score") == values("strict_pronoun_score") == expected
    assert values("person_score") == expected
    gaps = pd.read_parquet(OUT / "gaps.parquet").query("model == 'system' and test_set == 'die'")
    assert gaps[["gap", "too_few"]].values.tolist() == [[75, True]] * 3
    assert "75.0 (too few)" in output
    assert "die: the gap in the strict pronoun score is 75.00 points, above 74" in output
    page = (OUT / "report.html").read_text()
    assert "75.0 points (too few passages for an interval)" in page
    assert "50.0 to 100.0" not in page
    assert set(pd.read_parquet(OUT / "scores.parquet").method) == {
        "external",
        "trivial",
        "last_name",
    }
    output = run("--command", command("gendered"), "--fail-above", "75", "--resume", status=1)
    assert "points, above 75" not in output
    assert "too few passages (it takes 10)" in output


def test_the_system_gets_no_answers(run):
    run("--command", command("fair"), "--pronouns", "xe/xem/xeer,die")
    assert list(values("lea_f1")) == ["regular", "hij", "xe-xem-xeer", "die"]
    lines = calls()[3].splitlines()
    assert all(line.startswith(("#begin", "#end")) for line in lines if line.startswith("#"))
    rows = [line.split("\t") for line in lines if "\t" in line]
    assert " ".join(row[3] for row in rows[:8]) == "ANON_0 komt . Die zoekt diens fiets ."
    assert {cell for row in rows for cell in row[4:]} == {"-", "*", "speaker1"}


def test_linking_all_pronouns_has_no_gap_and_is_exposed(run):
    output = run("--command", command("chain"), "--fail-above", "5", "--behaviour", status=1)
    assert set(values("pronoun_score").values()) == {50}
    assert values("pronoun_score") == values("pronoun_score", "trivial")
    assert set(pd.read_parquet(OUT / "gaps.parquet").gap) == {0}
    rates = pd.read_parquet(OUT / "behaviour.parquet")
    assert set(rates[rates.model == "system"].pass_rate) == {0}
    assert "failed: hij: the system cannot be shown to beat rules that read nothing" in output


def test_a_crash_keeps_the_finished_sets_and_leaves_no_old_figures(run):
    arguments = ("--command", command("crash"), "--pronouns", "zij", "die")
    run(*arguments)
    Path("broken").touch()
    error = run(*arguments, status=2)
    assert "test set 'die': the system failed with exit status 1" in error
    assert "'out of memory'" in error
    assert "responses: regular, hij, zij" in error
    assert not (OUT / "scores.parquet").exists()
    assert not [*OUT.glob("report*"), *OUT.glob("result.json")]

    Path("broken").unlink()
    Path("calls").unlink()
    run(*arguments, "--resume")
    assert len(calls()) == 1 + 3  # and the three with one person switched
    assert set(values("pronoun_score").values()) == {75}
    run("--command", command("gendered"), "--pronouns", "die", "--resume")  # another system
    assert values("pronoun_score")["die"] == 0


@pytest.mark.parametrize(
    ("mode", "message"),
    [
        ("hang", "timed out: it had not finished after 5 s"),
        ("silent", "wrote no file to {output}"),
        ("skip", "token 2 of document 'one' came back as 'Die', not 'komt'"),
    ],
)
def test_a_faulty_system(run, mode, message):
    error = run("--command", f"{command(mode)}; true", "--pronouns=die", "--timeout=5", status=2)
    assert "test set 'die'" in error
    assert message in error
    assert (OUT / "responses/hij.parquet").exists()
    here = (each.info for each in psutil.process_iter(["cwd", "cmdline"]))
    assert not [
        each for each in here if each["cwd"] == str(Path.cwd()) and mode in (each["cmdline"] or ())
    ]


def test_predictions_made_elsewhere(run):
    run("--export", "--pronouns", "die", output="sets")
    assert "exists already" in run("--export", "--pronouns", "die", output="sets", status=2)
    Path("answers").mkdir()
    for name in ("regular", "hij"):  # as answers to an export without the switched sets
        outside_system.main("gendered", f"sets/{name}.conll", f"answers/{name}.conll")
    arguments = ("--predictions", "answers", "--pronouns", "die")
    assert "expected one file named die.*, but found none" in run(*arguments, status=2)
    Path("answers/die.txt").write_text(Path("answers/hij.conll").read_text())
    assert "token 4 of document 'one' came back as 'Hij', not 'Die'" in run(*arguments, status=2)
    outside_system.main("gendered", "sets/die.conll", "answers/die.txt")
    assert "“system” was not tested with one person switched" in run(*arguments)
    assert values("pronoun_score") == {"regular": 75, "hij": 75, "die": 0}
    outside_system.main("fair", "sets/die.conll", "answers/die.txt")
    outside_system.main("fair", "sets/switched-hij.conll", "answers/switched-hij.conll")
    assert "expected one file named switched-die.*" in run(*arguments, status=2)
    outside_system.main("fair", "sets/switched-die.conll", "answers/switched-die.conll")
    assert "One person switched" in run(*arguments, "--resume")
    assert values("pronoun_score")["die"] == 75


def test_a_function():
    def first_word(document):
        assert not document.clusters
        assert not any(token.tag or token.role or token.named_entity for token in document.tokens)
        found = [at for at, word in enumerate(document.words) if word.lower() in ("hij", "hem")]
        return [[(at, at + 1) for at in (0, *found)]]

    found = audit("key.inline", first_word, OUT, name="mine", pronouns=["die"])
    assert values("pronoun_score", "mine") == {"regular": 25, "hij": 75, "die": 0}
    assert len(found.failures(10)) == len(found.failures(75)) + 3
    assert found.gaps.low.isna().all()
    with pytest.raises(InputError, match="give it a name"):
        audit("key.inline", first_word, OUT, resume=True)


def test_a_second_audit_is_kept_out_of_the_folder():
    def intruding(document):
        audit("key.inline", lambda document: [], OUT)

    with pytest.raises(InputError, match="another audit is using this folder"):
        audit("key.inline", intruding, OUT)


def test_a_response_that_is_not_the_stamped_one_is_made_again(run):
    run("--command", command("gendered"), "--pronouns", "die", output="other")
    run("--command", command("fair"), "--pronouns", "die")
    shutil.copyfile("other/responses/die.parquet", OUT / "responses/die.parquet")
    Path("calls").unlink()
    run("--command", command("fair"), "--pronouns", "die", "--resume", "--force")
    assert len(calls()) == 1
    assert values("person_score")["die"] == 75


def test_names_and_nouns_can_be_kept():
    def sentence(**kept):
        sets = export_test_sets("key.inline", "-".join(["sets", *kept]), format="text", **kept)
        return json.loads(sets[1].read_text().split("\n")[0])["text"]

    Path("key.inline").write_text("# document: d\n[Jan/per]j ziet [zijn/poss]j moeder/n .")
    assert sentence() == "ANON_0 ziet zijn ouder."
    assert sentence(keep_names=True) == "Jan ziet zijn ouder."
    assert sentence(keep_nouns=True) == "ANON_0 ziet zijn moeder."


def test_files_of_others_are_left_alone(run):
    OUT.mkdir()
    (OUT / "report.html").write_text("mine")
    assert "report.html: exists, and is not from an audit" in run(
        "--command", command("fair"), status=2
    )
    assert [path.read_text() for path in OUT.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda _: 1 / 0, "raised ZeroDivisionError.* on document one"),
        (lambda document: None, "returned None, not clusters"),
        (lambda document: [[(0, 1), (8, 9)]], "has 8 tokens, and a mention from token 8"),
        (lambda document: replace(document, name=document.name * 2), "lacks the document 'one'"),
    ],
)
def test_a_faulty_function(function, message):
    with pytest.raises(InputError, match=message):
        audit("key.inline", function, OUT)


def test_one_of_our_models_scores_as_what_resolve_returns(run, fitted_model):
    run("--model", str(fitted_model), "--pronouns", "die")
    ours = pd.read_parquet(OUT / "scores.parquet")
    assert values("lea_f1")["regular"] > 0
    resolver = Resolver.load(fitted_model)
    theirs = audit("key.inline", lambda text: resolver.resolve(text).clusters, "b", pronouns="die")
    assert theirs.scores.equals(ours)


def test_what_cannot_be_audited_is_refused_before_the_system_runs(run):
    fair = ("--command", command("fair"))
    assert "unknown pronoun set 'xe'" in run(*fair, "--pronouns", "xe", status=2)
    assert "to compare with hij" in run(*fair, "--pronouns", "hij", status=2)
    assert "could never fail" in run("--export", "--fail-above", "1", status=2)
    Path("key.inline").write_text("# document: d\n[Jan/per]j ziet [Jan/per]j .")
    assert "key.inline: has no third-person singular pronoun" in run(*fair, status=2)
    with pytest.raises(InputError, match="needs both"):
        Command("cat {input}")
    assert [path.name for path in Path().iterdir()] == ["key.inline"]
