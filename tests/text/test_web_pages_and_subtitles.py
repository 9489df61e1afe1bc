"""In these texts `[old>new]` marks a change."""

import io
import random
import re
from pathlib import Path

import pytest
from editing_commands import runner

from diens.text.html import Html
from diens.text.source import Edit

CHANGE = re.compile(r"\[([^>\]]+)>([^\]]*)\]")
FILES = {
    "a.html": """<!DOCTYPE html><title>We saw Sam</title>
<meta name=description content='All [her>their] work'><style>.her {}</style>
<p class="her">[She>They]
\n<a href="/her" title="[Her>Their] blog">[writes>write]</a> <code>her</code> <!-- she -->
<p>[She>They]&rsquo;[s>re] in, <B>[S>T]</B>[he>hey] [says>say]<br>to <img alt="[her>their] cat">.
<script>if (a<b) she("<p>her</p>")</script><pre><code>she</code> she</pre>
<ul><li>Who [is>are] [she>they]<li>runs {{ her }} &amp; 1 < 2 &bogus; [her>their] day""",
    "a.srt": """1\n00:00:01,000 --> 00:00:02,000\nWe saw Sam, and <i>[she>they]</i>\n
2\n00:00:02,000 --> 00:00:03,000 X1:1\n{\\an8}[is>are] late,\n\nsays [her>their] aunt.\n""",
    "a.vtt": """WEBVTT her\n\nSTYLE\n::cue(.her) {}\n\nher\n00:01.000 --> 00:02.000 line:0
<v Her>We saw Sam &amp; [she>they]\n\nNOTE she is\n\n00:02.000 --> 00:03.000
<c.her>[is>are]</c> in""",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    return runner(tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_only_those_words_change(run, name, encoding, newline):
    before, after = (
        CHANGE.sub(side, FILES[name]).replace("\n", newline) for side in (r"\1", r"\2")
    )
    Path(name).write_bytes(before.encode(encoding))
    run(f"rewrite {name} --person Sam --pronouns they -o out")
    shown = Path("out", name).read_bytes().decode(encoding)
    assert re.sub("</?B>", "", shown) == re.sub("</?B>", "", after)
    assert shown.count("B>") == after.count("B>")
    assert run(f"check out/{name} --person Sam=they") == ""
    assert "Sam [" in run(f"predict en {name}")


def test_a_new_word_cannot_close_its_attribute():
    source = Html("<img alt='her cat'>her cat")
    edits = [Edit(10, 13, "Sam's"), Edit(19, 22, "Sam's")]
    assert source.edited(edits) == "<img alt='Sam&#x27;s cat'>Sam's cat"


@pytest.mark.parametrize("seed", range(3))
def test_any_page_keeps_its_offsets(seed):
    pieces = [
        *"<>/&;='\" \n\r-!?",
        "she",
        "<p>",
        "</p>",
        "<b>",
        "<a title=",
        "<!--",
        "-->",
        "&amp;",
    ]
    pieces += ["<script>", "</script>", "<code>", "<![CDATA[", "<textarea>", "&#1", "é", "</"]
    generator = random.Random(seed)
    for _ in range(1000):
        source = Html("".join(generator.choices(pieces, k=generator.randrange(20))))
        assert len(source.prose) == len(source.text)
        for found in re.finditer("she", source.prose):
            start, end = found.span()
            expected = f"{source.text[:start]}they{source.text[end:]}"
            assert source.edited([Edit(start, end, "they")]) == expected


def test_subtitles_without_a_cue_are_refused(run):
    Path("a.srt").write_text("We saw Sam. She left.")
    assert "a.srt: has no cue" in run("check a.srt --person Sam=they", 2)


def test_standard_input(run, monkeypatch):
    def piped(line, text):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return run(line)

    line = "rewrite - --person Sam --pronouns they"
    assert piped(line, "We saw Sam. She is in.") == "We saw Sam. They are in."
    page = "<p id=her>We saw Sam and {} cat"
    assert piped(f"{line} --stdin-name a.html", page.format("her")) == page.format("their")
    assert "Sam [7:10], She" in piped("predict en -", "We saw Sam. She is in.")
