"""What holds in all formats alike."""

import unicodedata
from random import Random

import pytest
from tests.formats.checks import blocks, parse, texts
from tests.formats.essay import REPEATED, STYLES, essay
from tests.formats.fuzzing import check_versions, versions

from leadr.analysis import Analyzer
from leadr.document import Kind
from leadr.errors import LeadrError
from leadr.formats import FORMAT_NAMES, format_for_language_id, format_for_path, format_named
from leadr.model.bundle import load_bundle
from leadr.summary import summarize

every_format = pytest.mark.parametrize("format", FORMAT_NAMES)


def with_addition(format, *lines):
    ending = STYLES[format].ending
    return "\n\n".join([essay(format).removesuffix(ending), *lines, ending])


def outcome(format):
    analysis = Analyzer(load_bundle("default")).analyze(essay(format), format, "high")
    findings = [(finding.code, finding.text) for finding in analysis.findings]
    return findings, summarize(analysis, sentences=3)


@every_format
def test_the_essay_has_the_same_sentences(format):
    read = blocks(essay(format), format)
    assert read == blocks(essay("text"), "text")
    assert [block.count(" | ") + 1 for block in read] == [1, 3, 3, 1, 3, 3, 4]


@every_format
def test_the_essay_has_the_same_findings_and_summary(format):
    findings, summary = outcome(format)
    assert (findings, summary) == outcome("text")
    assert ("repetition", REPEATED) in findings
    assert len(summary) == 3


@every_format
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.lstrip(),
        lambda text: text.replace(". ", ".\u00a0").replace("# ", "#\u00a0"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["CRLF", "CR", "BOM", "no-break spaces", "trailing spaces", "decomposed accents"],
)
def test_a_saved_form_reads_like_the_clean_one(format, save):
    clean = with_addition(format, "É. Zola kept one at the café. It rusted.")
    assert blocks(save(clean), format) == blocks(clean, format)


@every_format
def test_offsets_count_code_points(format):
    source = "🦉🦉 We slept. Then it snowed \ud83e."
    document = parse(source, format)
    assert document.span_of(1) == (13, len(source))
    assert document.sentences[1].text == "Then it snowed \ufffd."


@every_format
@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_written_heading_reads_back(format, level):
    if (format, level) == ("asciidoc", 1):
        level = 2
    title = "Costs & the 5% *rule*"
    heading = format_named(format).heading(title, level, parse(essay(format), format))
    assert blocks(with_addition(format, heading, "Go."), format)[-2] == f"h{level}: {title}"


@every_format
@pytest.mark.parametrize(
    "prose",
    [
        "Use *a*, _b_, `c`, /d/, =e= and snake_case for 5% of $6 or $7.",
        "See [a](b), <c>, {d}, #e, @f, a|b and C:\\g & more.",
        "Type {{ a }}, [[b]], ~c~ or x^2^ // twice.",
    ],
)
def test_escaped_prose_reads_back(format, prose):
    assert texts(format_named(format).escape(prose), format) == [prose]


@every_format
def test_a_written_comment_reads_back_and_is_no_block(format):
    comment = format_named(format).comment("leadr: off")
    source = f"Sit.\n\n{comment}\nWait.\n{'' if format != 'rst' else chr(10)}{comment}\n\nGo."
    document = parse(source, format)
    assert [(source[slice(*one.span)], one.text) for one in document.comments] == [
        (comment, "leadr: off")
    ] * 2
    assert [source[slice(*one.span)] for one in document.paragraphs] == ["Sit.", "Wait.", "Go."]


@every_format
def test_an_inserted_summary_is_left_out(format):
    opener, closer = map(format_named(format).comment, ["leadr:summary v1", "/leadr:summary"])
    summary = f"{opener}\n\nIn short.\n\n{closer}"
    source = f"Sit.\n\n{summary}\n\nGo.\n\n{opener}\n\nStay."
    document = parse(source, format)
    assert [source[slice(*span)] for span in document.summaries] == [summary]
    assert [one.text for one in document.sentences] == ["Sit.", "Go.", "Stay."]
    assert {one.kind for one in document.paragraphs} == {Kind.BODY}


@every_format
def test_any_edits_leave_a_sound_parse_equal_to_a_fresh_one(format):
    random = Random(1)
    for _ in range(50):
        check_versions(format, versions(format, random))


def test_a_format_is_chosen_by_extension_or_language():
    assert format_for_path("my notes/CAFÉ.MD").name == "markdown"
    assert format_for_path("a.Rmd").name == "quarto"
    assert format_for_language_id("restructuredtext").name == "rst"
    assert format_for_path("a.py") is format_for_language_id("python") is None
    with pytest.raises(LeadrError, match=r"no format 'word'.*markdown"):
        format_named("word")
