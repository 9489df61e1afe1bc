import io
import random
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import docx
import pytest
from editing_commands import runner
from lxml import etree
from words import TRACKED, W, letters, parts, run, saved, text_of, with_paragraphs

from diens.errors import InputError
from diens.text.inputs import opened
from diens.text.source import Edit, edited
from diens.text.word import untracked

BOX = f"<w:txbxContent><w:p>{run('Ask her.')}</w:p></w:txbxContent>"
FOOTNOTES = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    return runner(tmp_path, monkeypatch, capsys)


@pytest.fixture
def letter(command):
    box = f"<w:pict><v:shape><v:textbox>{BOX}</v:textbox></v:shape></w:pict>"
    document = with_paragraphs(
        run("We saw Sam. S") + run("he", "<w:b/>") + run(" i") + run("s late."),
        f'<w:ins w:id="1" {TRACKED}>{run("Then she runs off.")}</w:ins>'
        f'<w:del w:id="2" {TRACKED}><w:r><w:delText>She sat.</w:delText></w:r></w:del>',
        run("So she ")
        + f'<w:r><mc:AlternateContent><mc:Choice Requires="v">{box}</mc:Choice>'
        + f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
        + run("wins.")
        + '<w:r><w:footnoteReference w:id="1"/></w:r>',
    )
    document.add_table(1, 1).cell(0, 0).text = "In her cell"
    document.sections[0].header.paragraphs[0].text = "On her page"
    document.add_comment(document.paragraphs[0].runs[0], "Is she sure?", "Kim")
    note = f'<w:footnote w:id="1"><w:p>{run("By her own account.")}</w:p></w:footnote>'
    notes = f'<w:footnotes xmlns:w="{W[1:-1]}">{note}</w:footnotes>'.encode()
    name = docx.opc.packuri.PackURI("/word/footnotes.xml")
    part = docx.opc.part.Part(name, FOOTNOTES, notes, document.part.package)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    Path("a.docx").write_bytes(before := saved(document))
    command("rewrite a.docx --person Sam --pronouns they -o b.docx")
    return before, Path("b.docx").read_bytes()


def test_every_part_gets_tracked_changes_and_all_else_stays(letter):
    before, after = letter
    expected = {
        "word/document.xml": "We saw Sam. They are late.Then they run off."
        "So they Ask them.Ask them.win.In their cell",
        "word/header1.xml": "On their page",
        "word/comments.xml": "Are they sure?",
        "word/footnotes.xml": "By their own account.",
    }
    for part, text in expected.items():
        assert text_of(after, accept=True, part=part) == text
        assert letters(after, accept=False, part=part) == letters(before, accept=True, part=part)
    old, new = parts(before), parts(after)
    assert list(old) == list(new)
    assert {name for name in old if old[name] != new[name]} == set(expected)
    root = etree.fromstring(new["word/document.xml"])
    ids = [each.get(f"{W}id") for each in root.iter(f"{W}ins", f"{W}del")]
    assert len(ids) == len(set(ids))
    assert not root.findall(f".//{W}ins/{W}ins")


def test_libreoffice_sees_them_as_changes(letter, tmp_path):
    if not (program := shutil.which("soffice")):
        pytest.skip("needs LibreOffice's soffice on PATH")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run([program, profile, "--headless", "--convert-to", "fodt", "b.docx"], check=True)
    root = etree.parse("b.fodt")
    deleted = root.xpath("//*[local-name()='deletion']//*[local-name()='creator']/text()")
    assert deleted.count("diens") >= 7
    assert "They are late." in re.sub(r"She|\bis|\s*\n\s*", "", "".join(root.xpath("//text()")))


def test_without_tracking_and_in_the_other_commands(letter, command):
    command("rewrite a.docx --person Sam --pronouns they --no-tracking -o c.docx")
    assert docx.Document("c.docx").paragraphs[0].text == "We saw Sam. They are late."
    assert "a.docx:1:13: She -> They" in command("check a.docx --person Sam=they", 1)
    assert command("check b.docx --person Sam=they") == ""
    assert command("predict en a.docx --with-names").startswith("We saw Sam. Sam is late.")
    assert "gives a Word document" in command(
        "rewrite a.docx --person Sam --pronouns he -o x.txt", 2
    )


def test_a_pictures_description_is_listed(command):
    picture = '<w:r><w:drawing><wp:inline><wp:docPr id="1" descr="At her desk"/></wp:inline>'
    content = saved(with_paragraphs(f"{run('We saw Sam.')}{picture}</w:drawing></w:r>"))
    Path("a.docx").write_bytes(content)
    assert "picture's description" in command("check a.docx --person Sam=they", 1)
    command("rewrite a.docx --person Sam --pronouns they -o b.docx")
    assert Path("b.docx").read_bytes() == content


@pytest.mark.parametrize("seed", range(30))
def test_any_edits_over_any_runs_can_be_accepted_and_rejected(seed):
    generator = random.Random(seed)

    def piece():
        text = "".join(generator.choices("ab é", k=generator.randint(1, 5)))
        own = run(text, generator.choice(["", "<w:b/>"]))
        own = own.replace("</w:r>", generator.choice(["", "<w:t>z</w:t>"]) + "</w:r>")
        wrap = generator.choice(["{}", "{}", "<w:hyperlink>{}</w:hyperlink>", "ins"])
        return (f'<w:ins w:id="7" {TRACKED}>{{}}</w:ins>' if wrap == "ins" else wrap).format(own)

    before = saved(with_paragraphs("".join(piece() for _ in range(8))))
    source = opened(before, Path("a.docx"))
    cuts = sorted(generator.sample(range(len(source.text)), 6))
    edits = [Edit(*cuts[n : n + 2], generator.choice(["", "X", "<&> Y"])) for n in (0, 1, 3, 4)]
    after, expected = source.write(edits), edited(source.text, edits)
    assert text_of(after, accept=True) + "\n" == opened(after, source.path).text == expected
    assert letters(after, accept=False) == letters(before, accept=True)
    assert text_of(untracked([source])[0].write(edits), accept=False) + "\n" == expected


def test_what_is_no_word_document_or_unpacks_too_far_is_refused(monkeypatch):
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", "a")
    content = saved(with_paragraphs(run("a")))
    for wrong in (b"", b"\xd0\xcf\x11\xe0" * 200, other.getvalue(), content[:-900]):
        with pytest.raises(InputError, match=r"a\.docx: is no Word document"):
            opened(wrong, Path("a.docx"))
    monkeypatch.setattr("diens.text.word.package.MOST_BYTES", len(content) * 2)
    with pytest.raises(InputError, match="unpacks to more than"):
        opened(content, Path("a.docx"))
