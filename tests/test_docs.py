"""The manual's examples, run: `pycon` blocks as doctests, `console` blocks as commands."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from paravent import ardeur, roll_under
from tests import catalogues
from tests.cli.running import Paravent

ROOT = Path(__file__).parent.parent
pages_with_examples = pytest.mark.parametrize("page", ["README.md", "docs/library.md"])


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


class AnySpace(doctest.OutputChecker):
    def check_output(self, want, got, optionflags):
        return super().check_output(want, got.replace("\xa0", " "), optionflags)


@pages_with_examples
def test_the_python_examples_give_what_they_show(page):
    session = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page, page, 0
    )

    failed, attempted = doctest.DocTestRunner(AnySpace(), verbose=False).run(session)

    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("block", blocks("README.md", "console"), ids=lambda block: block[2:15])
def test_the_commands_in_the_readme_print_what_it_shows(block, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, shown = block.partition("\n")

    run = Paravent(capsys, monkeypatch)(*shlex.split(command.removeprefix("$ paravent")))

    assert run == (0, shown, "")


def test_the_library_page_names_everything_that_is_public():
    words = set(re.findall(r"\w+", read("docs/library.md")))

    assert {*roll_under.__all__, *ardeur.__all__} - words == set()


def test_the_rules_page_gives_the_origin_of_every_rule():
    listed = re.findall(r"^\| ([DA]\d+) \|.*\| (?:Text|Book|Ours) \|$", read("docs/rules.md"), re.M)

    assert listed == [f"D{n}" for n in range(1, 13)] + [f"A{n}" for n in range(1, 39)]


FRENCH_PAGES = sorted([*ROOT.glob("*.fr.md"), *ROOT.glob("docs/*.fr.md")])


def outline(page):
    """What a translation keeps: its levels of heading, its examples, and its tables' sizes."""
    text = read(page)
    examples = re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    prose = re.sub(r"^```.*?^```", "", text, flags=re.DOTALL | re.MULTILINE)
    return {
        "headings": re.findall(r"^#+(?= )", prose, re.MULTILINE),
        "examples": [(language, re.sub(r" +# .*", "", code)) for language, code in examples],
        "tables": len(re.findall(r"^\|---", prose, re.MULTILINE)),
        "pictures": len(re.findall(r"!\[|<img ", prose)),
    }


@pytest.mark.parametrize("french", FRENCH_PAGES, ids=lambda path: path.name)
def test_a_translation_has_the_headings_and_the_examples_of_its_page(french):
    assert outline(french) == outline(french.with_name(french.name.replace(".fr.", ".")))


@pytest.mark.parametrize("page", ["docs/guide", "docs/preparation", "docs/remote"])
def test_the_words_in_bold_are_those_of_the_screens_in_both_languages(page):
    def in_bold(page):
        return [" ".join(words.split()) for words in re.findall(r"\*\*([^*]+)\*\*", read(page))]

    labels = zip(in_bold(f"{page}.md"), in_bold(f"{page}.fr.md"), strict=True)
    messages = [(message.id, message.string) for _name, message in catalogues.in_french()]

    assert [
        (english, french)
        for english, french in labels
        if not any(english in message and french in translated for message, translated in messages)
    ] == []


def test_the_french_rules_have_the_same_origins():
    def origins(page, words):
        rules = re.findall(r"^\| [DA]\d+ \|.*$", read(page), re.MULTILINE)
        marked = (re.findall(rf"(?:\(|\| )({'|'.join(words)})(?:\)| \|$)", rule) for rule in rules)
        return [list(map(words.index, found)) for found in marked]

    french = origins("docs/rules.fr.md", ["Texte", "Livre", "Paravent"])

    assert french == origins("docs/rules.md", ["Text", "Book", "Ours"])


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda path: path.name
)
def test_every_link_within_the_manual_leads_somewhere(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", read(path), re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}

    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)
