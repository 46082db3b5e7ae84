import json

import numpy as np
import pytest
from click.testing import CliRunner
from tests.training.corpora import write_corpus

from leadr_training.corpus import Corpus
from leadr_training.reproduction import search, summaries
from leadr_training.reproduction.commands import reproduce
from leadr_training.reproduction.joined import joined
from leadr_training.reproduction.key_sentences import measures
from leadr_training.reproduction.retrieval import ranks_of_own
from leadr_training.summarizers import Passage


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return tmp_path_factory.mktemp("reproduction")


def rows_printed(*arguments):
    result = CliRunner().invoke(reproduce, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    lines = (line.strip("| ").split(" | ") for line in result.stdout.splitlines())
    return {name: cells for name, *cells in lines}


@pytest.fixture
def experiment(corpus, work):
    return lambda name: rows_printed(name, corpus.folder, "--work", work, "--tiny")


def is_png(path):
    return path.read_bytes().startswith(b"\x89PNG")


def test_joined_passages_share_no_story_and_keep_their_references_in_step():
    stories = [Passage((f"{n}a", f"{n}b"), (f"{n}",)) for n in range(7)]
    passages = joined(stories, 3, seed=0)
    assert len({name for passage in passages for name in passage.reference}) == 6
    for passage in passages:
        assert passage.sentences == tuple(n + part for n in passage.reference for part in "ab")


def test_the_six_measures_of_the_papers_own_confusion_matrix():
    found = measures(np.array([[173782, 34269, 11093, 14208]]))
    values = [interval.value for interval in found.values()]
    assert values == pytest.approx([0.8056, 0.94, 0.8353, 0.2931, 0.5616, 0.385], abs=3e-4)


def test_summaries(experiment, monkeypatch):
    monkeypatch.setattr(summaries, "_SLOW", dict.fromkeys(summaries._SLOW, 1))
    rows = experiment("summaries")
    assert rows["Oracle"][0].startswith("100.0±0.0 / ")
    assert rows["LeadR over Lead"][0] == rows["LeadR over Lead-multi"][0]
    assert rows["LeadR, λ = 0"][0] == rows["LeadR, λ = 1"][0]
    assert [cell == "not run" for cell in rows["KLSum"]] == [False] * 3 + [True] * 2


def test_search_fixes_the_best_of_each_stage_before_the_next(run, monkeypatch):
    def score(point):
        # The best Q is whichever R was chosen.
        return -abs(point["R"] - 3) - abs(point["Q"] - point["R"]) / 100 - abs(point["λ"] - 0.2)

    monkeypatch.setattr(search, "_Scorer", lambda run, full: score)
    found = search.search(run, full=True)
    assert (found.best["R"], found.best["Q"], found.best["λ"]) == (3, 3, 0.2)
    assert found.curves["R"][5] == pytest.approx(-2.66)


def test_search(experiment, work, monkeypatch):
    grid = {name: values[-2:] for name, values in search.REDUCED_GRID.items()}
    monkeypatch.setattr(search, "REDUCED_GRID", grid)
    rows = experiment("search")
    assert rows["sl"][1] in ("3", "4")
    assert 0 < float(rows["Equation 6"][-1]) < 100
    assert is_png(work / "images" / "leadr-search.png")


def test_positions(experiment, work):
    assert float(experiment("positions")["Kendall's tau"][0].split()[0]) > 0
    for name in ("story", "stories", "means"):
        assert is_png(work / "images" / f"leadr-{name}.png")


def test_key_sentences(experiment):
    matrices = experiment("key-sentences")["[[TN, FP], [FN, TP]]"]
    totals = [np.array(json.loads(matrix)).sum(1).tolist() for matrix in matrices]
    assert totals[0] == totals[1] == totals[2]
    # The baseline says yes to three sentences of each of ten stories.
    assert np.array(json.loads(matrices[2]))[:, 1].sum() == 30


def test_windows(experiment, work):
    rows = experiment("windows")
    assert len(set(rows["Dev loss"])) > 1
    assert is_png(work / "images" / "key-windows.png")


def test_datelines(corpus):
    rows = rows_printed("datelines", corpus.folder)
    assert rows["All"] == rows["Lost a dateline, byline or editor's note"] == ["60"]
    assert rows["Still have one"] == rows["Lost closing credits"] == ["0"]


def test_a_tie_counts_against_a_query():
    targets = np.array([[1, 0], [1, 0], [0, 1]])
    assert ranks_of_own(np.array([[1, 0], [0, 1], [0, 1]]), targets) == [2, 3, 1]


def test_retrieval(tmp_path):
    corpus = Corpus(write_corpus(tmp_path / "corpus", stories=16, articles=8))
    rows = rows_printed("retrieval", corpus.folder, "--work", tmp_path, "--model", "default")
    count, key, plain, _ = rows["Highlights find their story"]
    assert count == "4"
    # Guessing would score 0.52.
    assert min(float(key.split()[0]), float(plain.split()[0])) > 0.6
    assert rows["A text's first half finds its second"][0] == "2"
