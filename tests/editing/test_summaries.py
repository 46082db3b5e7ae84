import pytest
from tests.handmade import analysis_of, applied, row

from leadr.document import Span
from leadr.editing import has_summary, insert_summary
from leadr.errors import LeadrError
from leadr.sections import section_at, section_titled


def marked(text, version=""):
    return f"<!-- leadr:summary{version} -->\n\n{text}\n\n<!-- /leadr:summary -->"


def inserted(source, *openings, section=None, format="markdown"):
    analysis = analysis_of(source, format)
    span = section and section_titled(analysis, section).span
    rows = [row(analysis.document, opening) for opening in openings]
    return applied(analysis.document, insert_summary(analysis, rows, span))


@pytest.mark.parametrize(
    ("top", "rest"),
    [
        ("", "Ann rows."),
        ("---\ntitle: Sea\n---\n\n", "Ann rows."),
        ("# Sea\n\n", "Ann rows.\n\n## Oars\n"),
        ("![logo](sea.png)\n\n# Sea\n\n", "Ann rows."),
        ("", "## Sea\n\nAnn rows.\n\n## Sky\n"),
    ],
)
def test_a_documents_summary_goes_under_its_title(top, rest):
    assert inserted(top + rest, "Ann") == f"{top}{marked('Ann rows.')}\n\n{rest}"


def test_latex_keeps_the_preamble_on_top():
    top = "\\documentclass{article}\n\\begin{document}\n\\maketitle\n\n"
    assert inserted(f"{top}Ann rows 5\\% faster.\n\\end{{document}}\n", "Ann", format="latex") == (
        f"{top}% leadr:summary\n\nAnn rows 5\\% faster.\n\n% /leadr:summary\n\n"
        "Ann rows 5\\% faster.\n\\end{document}\n"
    )


def test_sections_and_the_document_each_keep_their_own_summary():
    source = "# Trip\n\n## Sea\n\nAnn rows. Bob sails.\n\n## Sky\n\nCat flies.\n"
    source = inserted(inserted(source, "Ann", section="Sea"), "Ann", "Cat")
    assert inserted(source, "Bob", section="Sea") == (
        f"# Trip\n\n{marked('Ann rows. Cat flies.')}\n\n## Sea\n\n{marked('Bob sails.')}\n\n"
        "Ann rows. Bob sails.\n\n## Sky\n\nCat flies.\n"
    )


@pytest.mark.parametrize("section", [None, "Sea"])
def test_a_summary_is_refreshed_where_the_writer_has_put_it(section):
    source = "# Sea\n\nAnn rows.\n\nBob sails.\n\n{}\n"
    result = inserted(source.format(marked("Old.")), "Bob", section=section)
    assert result == source.format(marked("Bob sails."))


def test_a_detected_section_has_its_own_summary():
    source = f"Ann rows.\n\n{marked('Old.')}\n\nCat flies.\n"
    analysis = analysis_of(source, topics=["Cat"])
    assert has_summary(analysis, section_at(analysis, source.index("Old")).span)
    assert not has_summary(analysis, section_at(analysis, 0).span)
    assert not has_summary(analysis)


def test_a_selections_summary_goes_above_it():
    source = "Ann rows.\n\nBob sails. Cat flies.\n"
    analysis = analysis_of(source)
    edits = insert_summary(analysis, [2], Span(source.index("sails"), len(source)))
    assert applied(analysis.document, edits) == (
        f"Ann rows.\n\n{marked('Cat flies.')}\n\nBob sails. Cat flies.\n"
    )


@pytest.mark.parametrize(
    ("source", "quoted"),
    [
        ("Ann runs `row()` [daily](log.md).", "Ann runs `row()` [daily](log.md)."),
        ("*Ann rows two \\* three. Bob sails.*", "Ann rows two \\* three."),
        ("Ann rows.[^1]\n\n[^1]: Slowly.", "Ann rows."),
        ("> Ann rows\n> daily.", "Ann rows daily."),
    ],
)
def test_markup_is_kept_where_it_can_be_copied(source, quoted):
    assert inserted(source, "Ann") == f"{marked(quoted)}\n\n{source}"


def test_markers_inside_a_paragraph_cost_it_no_words():
    with pytest.raises(LeadrError, match="breaking the markup"):
        inserted("Ann rows. <!-- leadr:summary --> Bob sails. <!-- /leadr:summary -->\n", "Ann")


def test_a_newer_marker_is_refused_by_its_version():
    assert inserted(f"{marked('Old.', ' v1')}\n\nAnn rows.", "Ann").count("Ann rows.") == 2
    with pytest.raises(LeadrError, match="version 2"):
        inserted(f"{marked('Old.', ' v2')}\n\nAnn rows.", "Ann")


@pytest.mark.parametrize(("fourth", "first_length"), [("Dan swims.", 3), ("Then Dan swims.", 4)])
def test_a_long_summary_is_split_but_not_before_a_sentence_that_refers_back(fourth, first_length):
    sentences = ["Ann rows.", "Bob sails.", "Cat flies.", fourth, "Eve dives.", "Fay steers."]
    source = " ".join(sentences) + "\n"
    first, second = " ".join(sentences[:first_length]), " ".join(sentences[first_length:])
    assert inserted(source, *sentences) == marked(f"{first}\n\n{second}") + f"\n\n{source}"
