import pytest
from tests.formats.checks import parse

from leadr.errors import LimitError
from leadr.formats import FORMAT_NAMES
from leadr.formats.prose import Prose
from leadr.parsing import Parser

NOTES = "\n\n".join(f"Note {number} is [short]. It ends here." for number in range(30))


def test_sections_cover_the_paragraphs():
    document = parse("Sit.\n\n# One\n\nGo on now.\n\n### Two\n")
    assert [(one.title, one.level, one.paragraphs) for one in document.sections] == [
        (None, 0, range(1)),
        ("One", 1, range(1, 3)),
        ("Two", 3, range(3, 4)),
    ]
    assert document.words == 4


def test_lines_end_only_where_editors_end_them():
    lines = parse("a\r\nb\rc\u2028d\x0ce\nf\n").lines
    assert lines.starts == [0, 3, 5, 11, 13]
    assert lines.position(7) == (3, 3)


@pytest.mark.parametrize("format", FORMAT_NAMES)
def test_an_edit_reads_little_again(format, monkeypatch):
    parser, read, block = Parser(), [], Prose.block
    parser.parse(NOTES, format)
    monkeypatch.setattr(Prose, "block", lambda *given: read.append(1) or block(*given))
    edited = parser.parse(NOTES.replace("Note 15", "Memo 15"), format)
    assert edited.sentences[30].text.startswith("Memo 15")
    assert len(read) == 1


@pytest.mark.parametrize(
    "typed",
    [
        "```",
        "[short]: https://a.example",
        "# References",
        "<!-- leadr:summary -->",
        "<!--",
        "-->",
        "<Tip>",
        "</Tip>",
        "::: tip",
        ":::",
        "$$",
        "---",
    ],
)
def test_an_edit_that_reaches_far_gives_the_fresh_result(typed):
    ending = "\n\nIn 1999.\n\n<!-- /leadr:summary -->\n\n$$\n\n</Tip>\n\n:::\n"
    for start in ("", "---\na: b\n\n", "<Tip>\n\n", "<!--\n\n", "::: tip\n\n"):
        parser, source = Parser(), start + NOTES + ending
        for version in (source, source.replace("Note 15", f"{typed}\n\nNote 15"), source):
            assert parser.parse(version) == Parser().parse(version)


def test_a_changed_macro_changes_every_use():
    parser = Parser()
    for word in ("red", "blue"):
        document = parser.parse("It is \\hue.", "latex", f"\\def\\hue{{{word}}}")
        assert document.sentences[0].text == f"It is {word}."


@pytest.mark.parametrize("source", ["a" * 5_000_001, "é" * 2_500_001], ids=["ASCII", "accents"])
def test_a_large_document_is_refused(source):
    with pytest.raises(LimitError, match="5 MB"):
        Parser().parse(source)


@pytest.mark.parametrize(
    ("format", "nest"),
    [
        ("markdown", lambda depth: "> " * depth + "Go."),
        ("markdown", lambda depth: "- " * depth + "Go."),
        ("mdx", lambda depth: "<A>\n" * depth + "Go.\n" + "</A>\n" * depth),
        ("quarto", lambda depth: "::: a\n" * depth + "Go.\n" + ":::\n" * depth),
        ("rst", lambda depth: "- " * depth + "Go."),
        ("latex", lambda depth: "\\emph{" * depth + "Go." + "}" * depth),
        ("latex", lambda depth: "\\begin{quote}" * depth + "Go."),
        ("asciidoc", lambda depth: "====\n****\n" * (depth // 2) + "Go."),
        ("org", lambda depth: "#+begin_quote\n" * depth + "Go."),
        ("typst", lambda depth: "#emph[" * depth + "Go." + "]" * depth),
        ("typst", lambda depth: "#[" * depth + "Go." + "]" * depth),
    ],
)
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(format, nest):
    assert parse(nest(100), format).sentences[0].text == "Go."
    for depth in (102, 20_000):
        with pytest.raises(LimitError, match="100 levels"):
            Parser().parse(nest(depth), format)


@pytest.mark.parametrize(
    ("source", "count"),
    [("The bus is late. " * 5_000, 5_000), ("# Stop\n" * 5_000, 5_000), ("word " * 40_000, 1)],
    ids=["one sentence repeated", "headings", "a line without an end"],
)
def test_monotonous_documents_are_read_whole(source, count):
    assert len(parse(source).sentences) == count
