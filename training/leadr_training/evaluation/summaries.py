"""ROUGE of the product's summaries, beside baselines that get the same sentences."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from leadr.analysis import Analysis, Analyzer
from leadr.errors import NoSummaryError
from leadr.model.bundle import Bundle
from leadr.report import Method
from leadr.sections import prose_in
from leadr.summary import summarize
from leadr_training.corpus import Article
from leadr_training.evaluation.table import Row
from leadr_training.intervals import mean_interval
from leadr_training.stages import cached, track
from leadr_training.summarizers import BASELINES, Passage, rouge
from leadr_training.summarizers.classic import SUMY

SENTENCES_A_STORY = 3
LONG_SUMMARY = 4
_JOINED = 5

Scores = NDArray[np.float64]


def news_rows(bundle: Bundle, stories: Sequence[Article]) -> Iterator[Row]:
    single = [_analysed(bundle, story) for story in track(stories, "news", len(stories))]
    key, lead = (own_scores(single, method, SENTENCES_A_STORY) for method in ("key", "lead"))
    margin = mean_interval(key[:, 0] - lead[:, 0]).text(signed=True)
    yield Row("One news article: ROUGE-1 over Lead", margin, _means(key=key, lead=lead))

    groups = [_analysed(bundle, story) for story in joined(stories, _JOINED)]
    count = SENTENCES_A_STORY * _JOINED
    key, leadr = (own_scores(groups, method, count) for method in ("key", "leadr"))
    for column, name in enumerate(("ROUGE-1", "ROUGE-2") if groups else ()):
        detail = f"LeadR {mean_interval(leadr[:, column]).text()}"
        yield Row(f"Five joined articles: {name}", mean_interval(key[:, column]).text(), detail)


def long_summary_row(bundle: Bundle, name: str, articles: Sequence[Article], cache: Path) -> Row:
    texts = [_analysed(bundle, article) for article in track(articles, name, len(articles))]
    key = own_scores(texts, "key", LONG_SUMMARY)[:, 0]
    baselines = _baseline_scores([_passage(*text) for text in texts], cache)
    best_of_sumy = max(SUMY, key=lambda method: baselines[method].mean())
    shown = {method: baselines[method] for method in ("Lead", "Random", best_of_sumy)}
    strongest = max(shown.values(), key=np.mean)
    means = ", ".join(f"{method} {own.mean():.1f}" for method, own in {"key": key, **shown}.items())
    margin = mean_interval(key - strongest).text(signed=True)
    return Row(f"Long summaries, {name}: ROUGE-1 over the best baseline", margin, means)


def joined(stories: Sequence[Article], count: int) -> Iterator[Article]:
    for start in range(0, len(stories) - count + 1, count):
        group = stories[start : start + count]
        parts = tuple(part for story in group for part in story.parts)
        yield Article(group[0].id, None, parts, tuple(s for story in group for s in story.summary))


def own_scores(texts: Sequence[tuple[Analysis, Article]], method: Method, count: int) -> Scores:
    """`[text, ROUGE-1 / 2 / Lsum]`. A text that gets no summary scores 0."""
    scores = np.zeros((len(texts), 3))
    for row, (analysis, article) in enumerate(texts):
        try:
            chosen = summarize(analysis, None, method, count)
        except NoSummaryError:
            continue
        scores[row] = rouge(
            [analysis.document.sentences[at].text for at in chosen], article.summary
        )
    return scores


def _analysed(bundle: Bundle, article: Article) -> tuple[Analysis, Article]:
    return Analyzer(bundle).analyze(article.markdown()), article


def _passage(analysis: Analysis, article: Article) -> Passage:
    sentences = analysis.document.sentences
    return Passage(
        tuple(sentences[row].text for row in prose_in(analysis.document)), article.summary
    )


def _baseline_scores(passages: list[Passage], cache: Path) -> dict[str, Scores]:
    """sumy takes seconds a document, and its scores do not depend on the bundle."""

    def compute() -> dict[str, list[float]]:
        return {
            method: [
                rouge(
                    passage.texts(BASELINES[method](passage, LONG_SUMMARY)), passage.reference
                ).one
                for passage in track(passages, method, len(passages))
            ]
            for method in ("Lead", "Random", *SUMY)
        }

    digest = hashlib.sha256(repr(passages).encode()).hexdigest()[:16]
    scores = cached(cache / f"baselines-{digest}.json", "Scoring the baselines", compute)
    return {method: np.array(values) for method, values in scores.items()}


def _means(**scores: Scores) -> str:
    return ", ".join(
        f"{method} " + " / ".join(f"{mean:.1f}" for mean in own.mean(0))
        for method, own in scores.items()
    )
