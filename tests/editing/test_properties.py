"""What holds for every edit, on seeded documents in every format, layout and line end."""

import random
import re
import textwrap
from collections import Counter
from itertools import pairwise

import pytest
from tests.handmade import analysis_of, applied, parse

from leadr import editing
from leadr.document import Kind
from leadr.findings import Place
from leadr.formats import FORMAT_NAMES, format_named
from leadr.sections import section_titled

WIDTH = 60
WORDS = ["barge", "lock", "gate", "heron", "weir", "café", "towpath", "mill", "rope", "north", "12"]
MARKUP = {
    "rst": ["*calm*", "``row()``"],
    "latex": ["\\emph{calm}", "$x^2$"],
    "asciidoc": ["_calm_", "`row()`"],
    "org": ["/calm/", "=row()="],
    "typst": ["_calm_", "`row()`"],
    "text": ["calm"],
}
LAYOUTS = {
    "wrapped": lambda sentences: textwrap.fill(" ".join(sentences), WIDTH),
    "sentence a line": "\n".join,
    "paragraph a line": " ".join,
}

pytestmark = [
    pytest.mark.parametrize("format", FORMAT_NAMES),
    pytest.mark.parametrize("layout", LAYOUTS),
]


@pytest.fixture
def chance(format, layout):
    return random.Random(f"{format} {layout}")


@pytest.fixture
def document(format, layout, chance):
    vocabulary = WORDS + MARKUP.get(format, ["*calm*", "`row()`", "[map](a.md)"])

    def sentence():
        return f"Boats pass {' '.join(chance.choices(vocabulary, k=chance.randint(3, 9)))} today."

    blocks = []
    for title in ("North", "South", "West"):
        blocks.append(format_named(format).heading(title, 2, parse("", format)))
        for size in (4, chance.randint(1, 3), 5):
            blocks.append(LAYOUTS[layout]([sentence() for _ in range(size)]))  # noqa: PERF401
    source = "\n\n".join(blocks) + chance.choice(["", "\n"])
    return parse(source.replace("\n", chance.choice(["\n", "\r\n"])), format)


def body(document):
    return [index for index, each in enumerate(document.paragraphs) if each.kind is Kind.BODY]


def prose(document):
    return [row for index in body(document) for row in document.paragraphs[index].indices]


def texts(document):
    return [sentence.text for sentence in document.sentences]


def edited(document, edits, layout, touched):
    """The new document, once it is known to keep its layout and all blocks but those touched."""
    assert all(one.span.end <= other.span.start for one, other in pairwise(edits))
    source = applied(document, edits)
    for index, block in enumerate(document.paragraphs):
        assert index in touched or document.source[slice(*block.span)] in source
    assert set(re.findall(r"\r?\n", source)) == set(re.findall(r"\r?\n", document.source))
    assert not re.search(r"  | \r?\n|\n |(\r?\n){3}", source)
    assert source.endswith("\n") == document.source.endswith("\n")
    lines = [line for line in source.splitlines() if "today" in line]
    if layout == "wrapped":
        assert max(map(len, lines)) <= WIDTH
    else:
        assert all(line.startswith("Boats") and line.endswith("today.") for line in lines)
        assert layout != "sentence a line" or all(line.count("today.") == 1 for line in lines)
    return parse(source, document.format)


def test_a_moved_sentence_arrives_and_no_word_is_lost(document, layout, chance):
    for _ in range(8):
        mover, anchor = chance.sample(prose(document), 2)
        place = Place(anchor, after=anchor > mover)
        touched = {document.paragraph_index(mover), document.paragraph_index(anchor)}
        result = edited(document, editing.move_sentence(document, mover, place), layout, touched)
        expected = texts(document)
        expected.insert(anchor, expected.pop(mover))
        assert texts(result) == expected
        assert Counter(result.source.split()) == Counter(document.source.split())


def test_a_removal_takes_one_sentence_and_nothing_else(document, layout, chance):
    for row in chance.sample(prose(document), 6):
        edits = editing.remove_sentence(document, row)
        result = edited(document, edits, layout, {document.paragraph_index(row)})
        assert texts(result) == texts(document)[:row] + texts(document)[row + 1 :]


def test_moved_paragraphs_arrive_unchanged(document, layout, chance):
    def blocks(each):
        return [each.source[slice(*block.span)] for block in each.paragraphs]

    for _ in range(5):
        mover, anchor = chance.sample(body(document), 2)
        place = Place(document.paragraphs[anchor].first, after=anchor > mover)
        result = edited(document, editing.move_paragraph(document, mover, place), layout, ())
        expected = blocks(document)
        expected.insert(anchor, expected.pop(mover))
        assert blocks(result) == expected


@pytest.mark.parametrize("title", [None, "South"])
def test_refreshing_a_summary_twice_changes_nothing(document, layout, title):
    def insert(source, rows):
        analysis = analysis_of(source, document.format)
        span = title and section_titled(analysis, title).span
        return analysis.document, editing.insert_summary(analysis, rows, span)

    first, second = prose(document)[:3], prose(document)[-3:]
    once = edited(*insert(document.source, first), layout, ())
    assert texts(once) == texts(document)
    assert insert(once.source, first)[1] == ()
    assert applied(*insert(once.source, second)) == applied(*insert(document.source, second))
