"""In a case, `«old>new»` is what must change. All else must stay."""

import random
import re
from pathlib import Path

import pytest
from editing_commands import LINKS, runner, save
from markdown_it import MarkdownIt
from scripted import scripted

from diens.text.fillers import INSIDE, REST
from diens.text.markdown import Markdown
from diens.text.source import Edit, Source
from diens.text.tokens import tokenise

SHE, HER = "«She left>They left»", "«her>their»"
PATHS = [
    *("docs/her/file.txt", "/home/her", "~/her", "./her", "../her/x", "her.html", "her-cv.pdf"),
    *(r"C:\Users\her\notes", "docs/her/notes", "her/photo.png", "example.org/her", "docs/her/"),
    *("ftp://x.org/her", "@her", "#her", "{{ her }}", "{% include her.html %}", "her@x.org"),
]
CASES = [
    "«she>they»&rsquo;«s>re» happy, and «she>they»&#39;«s>re» here",
    "**«she>they»**'«s>re» happy, *«she>they»*&apos;«s>re» here, «she>they»\\'«s>re» glad",
    "**«S>T»**«he>hey» left, and «she>they» <b>walk</b>«s>»",
    "«She>They»&nbsp;«is>are» here, and «she>they» «does>do»n&rsquo;t mind",
    "[«She>They»](a.md)'«s>re» here, and [«she>they»] «is>are» glad",
    "«She edits>They edit», and `make` builds it",
    f"{SHE} <code>her</code>, <kbd>her</kbd> and <samp class='a'>her <b>her</b></samp>",
    f"<pre>\nher\n\nher\n</pre>\n\n{SHE}\n\n<div><code>\nher\n\nher\n</code></div>",
    f"<!-- her\n\nher -->\n\n{SHE} <!-- her --> %% her %%",
    f"<div title='her'>\n  <p>{SHE}</p>\n\n    <p>{SHE}</p>\n</div>",
    "If a<b then «she wins>they win», as c>d. If a<b and «she wins>they win» then c>d.",
    f"{SHE} {{{{< figure src='a' alt='her' >}}}} <%= her %> {{her}} {{: .her}} ${{her}}",
    f"{{% highlight py %}}\nher = 1\n\nher = 2\n{{% endhighlight %}}\n\n{SHE}",
    f"Type `{{{{` for {HER} name, and `}}}}` after it",
    f"See [{HER} page]({{{{ site.url }}}}/her) and ![{HER} dog](her dog.png 'her')",
    f"![[her photo.png]] [[her notes]] [[Her Story]] [[her notes|{HER} notes]] [[a#her]]",
    f"See [{HER} blog][her] and [{HER} cv][her other].\n\n[her]: http://x.org/her 'her'",
    f"See [{HER} blog]«>[her blog]» and [{HER} blog][«>her blog»].\n\n[her blog]: x",
    f"{SHE}.\n[her]: http://x.org",
    f"{SHE}.[^her]\n\n[^her]: {SHE}\n\n    {SHE}\n\n        her code",
    f"!!! note\n    {SHE}\n\n\n    {SHE}\n\n        her code",
    f'???+ tip inline "On {HER} work"\n\n    - {SHE}\n\n    !!! her\n\n        {SHE}',
    f'=== "On {HER} work"\n\n    {SHE}\n\n    ```\n    her\n    ```',
    f":::her On {HER} work\n{SHE}\n:::\n\n> [!her]\n> {SHE}",
    f"````{{note}}\n{SHE}\n```\nher\n```\n````\n\n```{{python}}\nher\n```",
    f"Term\n: {SHE}\n\n    {SHE}",
    f"| a | b |\n|---|---|\n| {SHE} | `her` | {SHE} |",
    f"{SHE} $her + 1$, with $5 for {HER} dog and $6.\n\n$$\nher\n$$",
    f"- [x] {SHE}\n" + "".join(f"{'  ' * depth}- {SHE}\n" for depth in range(1, 15)),
    "> 1. «She>They»\n>    «is>are» here\\\n>    and «is>are» glad",
    f"## «Her>Their» work\n\n[a](#{HER}-work) [[#«Her>Their» work]] `](#her-work)` [b](c#her-work)",
    f"# «Her>Their» job\n# «Her>Their» job\n<a href='#{HER}-job-1'>a</a>\n\n[b]: #{HER}-job",
    "## «Her>Their» work {#her-work}\n\n[a](#her-work)",
    *(f"{SHE} it in {path} today" for path in PATHS),
]
WHOLE = [
    f'+++\nsubject = "she"\n\nabout = "her"\n+++\n\nSam came. {SHE}',
    f"---\nsubject: she\n\ntitle: Her Story\n# her\n---\nSam came. {SHE}",
    "---\nauthor: Bo Lee\nname: Sam\n---\n\nA keen climber, «she runs>they run» a bakery.",
    f"+++\ntitle = 'Sam'\n+++\n{SHE}",
    f"---\n\nSam came. {SHE}\n\n---\n",
    f"[[Sam]] came. {SHE}",
]


def sides(case):
    return (re.sub(r"«([^>»]*)>([^»]*)»", side, case) for side in (r"\1", r"\2"))


def rewritten(source):
    return scripted("en", **LINKS).rewrite_all([source], "Sam", "they")[0].text


@pytest.mark.parametrize("case", [*(f"Sam is new here.\n\n{each}\n" for each in CASES), *WHOLE])
def test_prose_changes_and_markup_stays(case):
    for newline in ("\n", "\r\n", "\r"):
        before, after = sides(case.replace("\n", newline))
        assert rewritten(Markdown(before)) == after


@pytest.mark.parametrize("path", PATHS)
def test_an_address_stays_in_plain_text_too(path):
    before, after = sides(f"Sam is new here. {SHE} it in {path} today.")
    assert rewritten(Source(before)) == after


@pytest.mark.parametrize("text", ["she/her/hers", "his/her", "Sam/she/her", "saw her.Then"])
def test_pronouns_between_slashes_are_no_path(text):
    assert "her" in tokenise(text, language="en").document.words


def test_a_name_with_an_entity_is_shown_as_it_reads():
    source = Markdown("Zo&euml; is new, and she&rsquo;s glad.")
    [found] = scripted("en", she="Zoë").resolutions([source], (), singletons=False, everyone=False)
    assert [each.text for each in found.clusters[0]] == ["Zo&euml;", "she"]
    assert found.with_names() == "Zo&euml; is new, and Zoë&rsquo;s glad."


@pytest.mark.parametrize(
    ("text", "start", "end", "new", "expected"),
    [
        ("**hij** of **zij** komt", 7, 16, "", "**hij** komt"),
        ("`a`Mr. Lee", 2, 6, "", "`a` Lee"),
        ("[[Sam]] came", 2, 5, "Bo", "[[Sam|Bo]] came"),
    ],
)
def test_an_edit_across_markup_leaves_that_whole(text, start, end, new, expected):
    assert Markdown(text).edited([Edit(start, end, new)]) == expected


def test_links_from_other_files_follow_a_heading(tmp_path, monkeypatch, capsys):
    links = "[a](people/sam.md#{0}-work) [b](people/sam.html#{0}-work) [c](kim.md#her-work)"
    save(
        {
            tmp_path / "in/people/sam.md": "# Sam\n## Her work",
            tmp_path / "in/a.md": links.format("her"),
        }
    )
    runner(tmp_path, monkeypatch, capsys)("rewrite in --person Sam --pronouns they -o out")
    assert Path("out/a.md").read_text() == links.format("their")


PIECES = [
    *"*_`[]()<>#|-\\\n\n\r\t    !:$&~\0\x0c\u2028\xa0é",
    *(
        "```",
        "\r\n",
        "\n\n",
        "---\n",
        "+++\n",
        "1. ",
        "> ",
        "    ",
        "**",
        "~~",
        "{{",
        "}}",
        "[[",
        "]]",
    ),
    *("&amp;", "&#10;", "<b>", "</b>", "<div>", "<code>", "</code>", "!!! a", "[^1]:", "|-|\n"),
    *("```{note}\n", "[a]: b\n", "[a]", "](a)", " she ", " she ", "she"),
]


@pytest.mark.parametrize("seed", range(3))
def test_any_text_keeps_its_offsets_and_an_edit_touches_only_its_word(seed):
    generator = random.Random(seed)
    for _ in range(500):
        text = "".join(generator.choices(PIECES, k=generator.randrange(25)))
        source = Markdown(text)
        assert source.write([]) == text.encode()
        pairs = zip(source.prose, text, f"{source.prose} "[1:], strict=True)
        for new, old, following in pairs:
            assert (
                new == old or new.isspace() or new in (INSIDE, REST, "\ufffc") or following == REST
            )
        for found in re.finditer("she", source.prose):
            start, end = found.span()
            expected = f"{text[:start]}they{text[end:]}"
            assert source.write([Edit(start, end, "they")]) == expected.encode()


@pytest.mark.parametrize("seed", range(3))
def test_the_words_that_change_are_those_that_a_browser_shows_as_prose(seed):
    inline = [
        *("her", "*her*", "**her**", "_her_", "***her***", "`her`", "``a ` her``", "h&#101;r"),
        *("[her](her)", "[*her*](<her a> 'her')", "[her][her]", "<i title='her'>her</i>", "\n"),
        *("<http://her.org>", "\\*her\\*", "<code>her</code>", "<!-- her -->", "[a `]` her](her)"),
    ]
    blocks = ["", "", "# ", "- ", "> ", "> 1. ", "    ", "~~~\n"]
    generator, render = random.Random(seed), MarkdownIt("commonmark").render
    for _ in range(100):
        lines = (
            generator.choice(blocks) + "a " + " a ".join(generator.choices(inline, k=4))
            for _ in range(3)
        )
        source = Markdown("[her]: her\n\n" + "\n\n".join(lines) + "\n")
        text = tokenise(source.prose, language="en")
        words = zip(text.document.words, text.places, strict=True)
        result = source.edited(Edit(*place, "their") for word, place in words if word == "her")
        expected = re.sub(
            r"(?s)<code>.*?</code>|<[^>]*>|http://her.org|(her)",
            lambda found: "their" if found[1] else found[0],
            render(source.text),
        )
        assert render(result) == expected
