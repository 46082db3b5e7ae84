from dataclasses import replace

import numpy as np
import pytest
from tests.handmade import analysis_of

from leadr.document import Span
from leadr.errors import LeadrError, NoSummaryError
from leadr.summary import METHODS, document_vector, summarize
from leadr.summary.intro import target_distributions

CANAL = (
    "Canals carried coal across the county for two centuries. "
    "Horses pulled every barge along a gravel towpath. "
    "Locks lifted the boats over the chalk hills. "
    "Railways took most of the freight after 1850. "
    "Volunteers have since restored forty miles of water."
)


def summary(analysis, **options):
    return [analysis.document.sentences[row].text for row in summarize(analysis, **options)]


def openings(analysis, **options):
    return " ".join(text.split()[0] for text in summary(analysis, **options))


def numbered(count, topic="Barge"):
    return " ".join(f"{topic} k{n}a carried k{n}b to k{n}c at dawn." for n in range(count))


def test_key_sentences_come_in_document_order():
    analysis = analysis_of(CANAL, key=("Volunteers", "Locks"))
    assert openings(analysis, sentences=2) == "Locks Volunteers"


def test_lead_takes_the_first_sentences_and_no_heading():
    assert openings(analysis_of(f"# Canals\n\n{CANAL}"), method="lead") == "Canals Horses Locks"


def test_leadr_takes_the_span_that_sounds_like_an_introduction():
    analysis = analysis_of(CANAL)
    analysis.predictions.position[2:] = target_distributions(11)[:3]
    assert openings(analysis, method="leadr") == "Locks Railways Volunteers"


@pytest.mark.parametrize(
    "sentence",
    [
        "This means that every canal lost its freight.",
        "However, the canals never lost all their freight.",
        "The canals carried three main kinds of freight:",
        "The canals lost their freight because of the",
        "The following canals lost all of their freight.",
        "The freight of each canal is shown below.",
        "Canal freight.",
        "(The canals lost all of their freight.)",
        "where the canals lost all of their freight.",
    ],
)
def test_a_sentence_that_does_not_read_alone_is_left_out_however_key(sentence):
    analysis = analysis_of(f"{CANAL}\n\n```\ncode\n```\n\n{sentence}", key=(sentence,))
    assert " ".join(summary(analysis, sentences=6)) == CANAL


@pytest.mark.parametrize(
    "remark",
    [
        "Why did every barge leave the canals after 1850?",
        "Note that every barge left the canals after 1850.",
        "Now we would like to turn to barges and canals.",
    ],
)
def test_a_statement_goes_before_a_question_or_a_side_remark(remark):
    analysis = analysis_of(f"{CANAL} {remark}", key=("",))
    assert " ".join(summary(analysis, sentences=5)) == CANAL


def test_a_sentence_that_refers_back_may_follow_its_antecedent():
    source = CANAL.replace("Volunteers", "This ruined the owners of the canals. Volunteers")
    analysis = analysis_of(source, key=("This",))
    summaries = [openings(analysis, sentences=count) for count in range(1, 7)]
    assert all("This" not in each or "Railways This" in each for each in summaries)
    assert "This" in summaries[-1]


def test_the_first_sentence_of_a_document_has_no_antecedent_to_lose():
    source = f"# Towpath\n\nThis is a short history of the county's canals. {CANAL}"
    assert openings(analysis_of(source, key=("This",)), sentences=1) == "This"


def test_what_is_said_twice_is_taken_once():
    source = f"{CANAL}\n\nThe locks lifted boats over chalk hills. {CANAL}"
    analysis = analysis_of(source, key=("Locks", "The locks"))
    assert " ".join(summary(analysis, sentences=5)).count("chalk") == 1
    assert len(summary(analysis, sentences=11)) == 6


def test_a_summary_covers_the_sections():
    topics = ("Barge", "Train", "Lorry")
    source = "\n\n".join(f"# {topic}s\n\n{numbered(8, topic)}" for topic in topics)
    analysis = analysis_of(source)
    analysis.predictions.key[:] = np.linspace(0.9, 0.6, len(analysis.predictions.key))
    assert openings(analysis, sentences=3) == "Barge Train Lorry"


def test_body_text_goes_before_lists_and_back_matter():
    source = (
        f"# Canals\n\n{CANAL}\n\n- Barges need a fresh coat of tar every year.\n\n"
        "# Acknowledgements\n\nMany people at the county archive helped with the maps."
    )
    assert openings(analysis_of(source, key=("",)), sentences=5) == (
        "Canals Horses Locks Railways Volunteers"
    )


def test_a_document_that_is_all_list_has_a_summary():
    source = "- Tar the barge before winter\n- Rope\n- Oil every lock gate in spring\n- Ask for:\n"
    assert openings(analysis_of(source)) == "Tar Oil"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("count", "expected"), [(2, 1), (4, 3), (30, 3), (80, 8), (400, 15)])
def test_the_length_follows_the_text(method, count, expected):
    assert len(summarize(analysis_of(numbered(count)), method=method)) == expected


@pytest.mark.parametrize("method", METHODS)
def test_a_span_has_three_whole_sentences_of_its_own(method):
    source = f"{numbered(80)}\n\n{CANAL}"
    span = Span(source.index("towpath"), source.index("Volunteers"))
    analysis = analysis_of(source)
    assert openings(analysis, span=span, method=method, sentences=9) == "Horses Locks Railways"
    assert len(summarize(analysis, Span(0, span.start), method)) == 3


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (" \n", "empty"),
        ("```\nrun()\n```\n", "only code"),
        ("# Plan\n\n## Later\n", "only headings"),
        ("# Plan\n\nWe leave on the morning tide.", "only one sentence"),
        ("But why not go by sea? It is the long way round.", "reads on its own"),
    ],
)
def test_no_summary_says_why(source, reason):
    with pytest.raises(NoSummaryError, match=reason):
        summarize(analysis_of(source))


def test_no_summary_of_another_language():
    with pytest.raises(NoSummaryError, match="English only"):
        summarize(replace(analysis_of(CANAL), predictions=None))


@pytest.mark.parametrize("options", [{"sentences": 0}, {"method": "best"}])
def test_bad_options_are_named(options):
    with pytest.raises(LeadrError, match=str(*options.values())):
        summarize(analysis_of(CANAL), **options)


def test_the_document_vector_averages_the_key_sentences_alone():
    analysis = analysis_of(CANAL, key=("Horses", "Railways", "Volunteers"))
    total = analysis.predictions.meanings([1, 3, 4]).sum(axis=0)
    assert document_vector(analysis) == pytest.approx(total / np.linalg.norm(total), abs=1e-6)
