"""Word documents for tests, and what Word's reader would see in them."""

import io
import zipfile

import docx
from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
SPACES = (
    f'xmlns:w="{W[1:-1]}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"'
)
TRACKED = 'w:author="Kim" w:date="2020-01-01T00:00:00Z"'


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def saved(document):
    document.save(output := io.BytesIO())
    return output.getvalue()


def with_paragraphs(*insides):
    document = docx.Document()
    for inside in insides:
        document.element.body[-1].addprevious(docx.oxml.parse_xml(f"<w:p {SPACES}>{inside}</w:p>"))
    return document


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def letters(content, *, accept, part="word/document.xml"):
    """Each character, with whether it is bold, once diens's changes are accepted or rejected."""
    found = []
    for each in etree.fromstring(parts(content)[part]).iter(f"{W}t", f"{W}delText"):
        marks = {(e.tag, e.get(f"{W}author")) for e in each.iterancestors(f"{W}ins", f"{W}del")}
        if marks.isdisjoint({(f"{W}del", "Kim"), (f"{W}del" if accept else f"{W}ins", "diens")}):
            is_bold = each.getparent().find(f"{W}rPr/{W}b") is not None
            found += [(letter, is_bold) for letter in each.text or ""]
    return found


def text_of(content, **given):
    return "".join(letter for letter, _ in letters(content, **given))
