import random
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest

from leadr.analysis import Analyzer
from leadr.model.bundle import Bundle, load_bundle
from leadr.model.location import SHIPPED, bundle_folder
from leadr.predictions import Predictions

DRAFT = (Path(__file__).parents[2] / "examples/draft.md").read_text(encoding="utf-8")


def long_text(blocks):
    """The draft's paragraphs over and over, which costs little to encode."""
    return random.Random(0).choices(DRAFT.strip().split("\n\n"), k=blocks)


def assert_same(one, other):
    assert one.findings == other.findings
    for field in fields(Predictions):
        np.testing.assert_array_equal(
            getattr(one.predictions, field.name), getattr(other.predictions, field.name), field.name
        )


@pytest.mark.parametrize("model", SHIPPED)
def test_any_history_of_edits_gives_exactly_the_result_of_a_fresh_start(model):
    bundle, chance, blocks = load_bundle(model), random.Random(1), long_text(170)
    analyzer = Analyzer(bundle)
    for step in range(16):
        place = chance.choice([0, len(blocks) - 1, *chance.choices(range(len(blocks)), k=4)])
        edits = [
            [blocks[place].replace(" the ", " every ", 1)],
            [],
            [blocks[place], f"## Part {step}"],
            blocks[place].split("\n", 1),
            ["```\ncode\n```", blocks[place]],
        ]
        blocks[place : place + 1] = edits[step % len(edits)]
        source = "\n\n".join(blocks)
        assert_same(analyzer.analyze(source), Analyzer(bundle).analyze(source))


def test_an_edit_costs_the_same_in_a_book_as_in_a_chapter():
    bundle = Bundle(bundle_folder("default"))
    run, rows = bundle.document_graph, []
    bundle.document_graph = lambda inputs: rows.append(len(inputs["layout"])) or run(inputs)
    costs = []
    for size in (150, 600):
        blocks, analyzer = long_text(size), Analyzer(bundle)
        blocks[75] = "The ferry is late."
        analyzer.analyze("\n\n".join(blocks))
        blocks[75] = "The ferry is early."
        rows.clear()
        analyzer.analyze("\n\n".join(blocks))
        costs.append(sum(rows))
    assert costs[0] == costs[1] == 4 * bundle.manifest.reach + 1


@pytest.mark.parametrize("model", SHIPPED)
def test_the_ppd_does_not_see_layout(model):
    sentences = [f"The ferry left {port} at dawn." for port in ("Dover", "Hull", "Oban", "Cork")]
    analyzer = Analyzer(load_bundle(model))
    together = analyzer.analyze(" ".join(sentences)).predictions.position
    apart = analyzer.analyze(
        "# Ferries\n\n" + "\n\n".join(reversed(sentences))
    ).predictions.position
    np.testing.assert_allclose(together, apart[:0:-1], atol=1e-6)
    np.testing.assert_allclose(together.sum(axis=1), 1, atol=1e-5)


def test_a_cancelled_analysis_keeps_its_work_and_leaves_no_trace():
    bundle, totals = Bundle(bundle_folder("paper")), []
    source = " ".join(f"Crossing {number} was late." for number in range(500))

    def cancel(_done, total):
        totals.append(total)
        raise InterruptedError

    analyzer = Analyzer(bundle)
    analyzer.analyze(DRAFT)
    for _ in range(2):
        with pytest.raises(InterruptedError):
            analyzer.analyze(source, progress=cancel)
    assert 500 == totals[0] > totals[1]
    assert_same(analyzer.analyze(source), Analyzer(bundle).analyze(source))


def test_typing_leaves_nothing_in_the_cache_and_a_cut_passage_stays():
    bundle = Bundle(bundle_folder("paper"))
    analyzer, cached = Analyzer(bundle), bundle.encoder._cache
    analyzer.analyze(f"{DRAFT}\nThe end")
    size = len(cached)
    for letters in range(1, 20):
        analyzer.analyze(f"{DRAFT}\nThe end {'z' * letters}")
    assert len(cached) == size
    analyzer.analyze(DRAFT[: len(DRAFT) // 2].rpartition("\n\n")[0])
    assert len(cached) == size
