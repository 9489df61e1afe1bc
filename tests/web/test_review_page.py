"""The page, in a real browser."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright
from words import run, saved, text_of, with_paragraphs

TEXT = "🎉 We saw Sam and Kim. She is a mother. Tom says he has her pen. It is hers."
DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, address):
    page, problems = browser.new_page(locale="en-GB"), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda r: r.url.startswith((address, "data:")) or problems.append(r.url))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(address)
    yield page
    page.close()
    assert problems == []


def review(page, files):
    for name, content in files.items():
        page.evaluate(DROP, [name, list(content)])
    expect(page.locator("#documents li")).to_have_count(len(files))
    page.select_option("#person", "Sam")
    page.click("#propose")
    expect(page.locator("#bar")).to_be_visible()


def downloaded(page):
    with page.expect_download() as coming:
        page.click("#download")
    return coming.value


def marks(page, verdict):
    return page.locator(f"article .{verdict}")


def test_from_a_dropped_word_file_to_the_downloaded_one(page):
    review(page, {"a.docx": saved(with_paragraphs(run(TEXT)))})
    expect(marks(page, "accepted")).to_have_text(["SheThey", "isare", "motherparent"])
    expect(marks(page, "open")).to_have_text(["hertheir", "herstheirs"])
    expect(marks(page, "other")).to_have_text(["he"])
    expect(page.locator(":focus")).to_have_accessible_name(
        "her to their (60% sure): for you to judge."
    )
    page.keyboard.type("a")
    page.get_by_role("button", name="She to They").click()
    page.click("#reject")
    expect(marks(page, "accepted")).to_have_text(["motherparent", "hertheir"])  # the verb follows
    page.reload()
    expect(marks(page, "rejected")).to_have_text(["She"])
    page.keyboard.type("una")
    expect(page.locator("#status")).to_contain_text("Changes: 4. For you to judge: 0.")
    file = downloaded(page)
    assert file.suggested_filename == "a (diens).docx"
    assert text_of(file.path().read_bytes(), accept=False) == TEXT
    assert text_of(file.path().read_bytes(), accept=True) == (
        "🎉 We saw Sam and Kim. They are a parent. Tom says he has their pen. It is theirs."
    )


def test_someone_elses_pronoun_takes_those_that_follow_it_along(page):
    review(page, {"a.txt": TEXT.encode(), "b.md": b"Ask the one we saw, Sam, as *she* knows."})
    page.keyboard.type("s")
    expect(marks(page, "other")).to_have_text(["he", "her", "hers"])
    with zipfile.ZipFile(downloaded(page).path()) as archive:
        assert archive.read("a.txt").endswith(b"a parent. Tom says he has her pen. It is hers.")
        assert archive.read("b.md").endswith(b"as *they* know.")


def test_text_stays_text_in_dutch_on_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 640})
    page.click("#language")
    hostile = "<img src=x onerror=alert(1)>"
    review(page, {f"{hostile}.txt": f"Wij zagen Sam, en zij is er. {hostile} {'x' * 200}".encode()})
    expect(page.locator("article")).to_contain_text(hostile)
    expect(page.locator("#accept")).to_have_text("Accepteren")
    assert page.locator("img").count() == 0
    assert page.evaluate("[document.documentElement.lang, document.body.scrollWidth]") == [
        "nl",
        340,
    ]
    page.set_input_files("#files", {"name": "a.pdf", "mimeType": "text/plain", "buffer": b"%PDF"})
    expect(page.get_by_role("alert")).to_contain_text("a.pdf: is not plain text")
