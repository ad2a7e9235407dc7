import re
import runpy

import pytest

from caspdb import Database
from support.manual import DOCS, examples

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]


def test_the_reference_pages_are_current(empty_file):
    with Database(empty_file) as database:
        pages = runpy.run_path(DOCS / "reference" / "generate.py")["pages"](database)
    stale = [name for name, text in pages.items() if (DOCS / "reference" / name).read_text("utf-8") != text]
    assert stale == [], "run `python docs/reference/generate.py`"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if page.relative_to(DOCS.parent).as_posix() not in readme] == []


def test_the_gdt_example_prints_what_it_says(capsys):
    [example] = examples("gdt.md", "python")
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print.*# (.*)", example, re.M)
