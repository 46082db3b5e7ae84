"""Whether removed headings are found again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from leadr.analysis import Analyzer
from leadr.findings import Sensitivity
from leadr.model.bundle import Bundle
from leadr_training.corpus import Article
from leadr_training.evaluation.table import Row, by_set
from leadr_training.intervals import mean_interval, ratio_interval
from leadr_training.stages import track

_SENSITIVITIES: tuple[Sensitivity, ...] = ("normal", "high")


def boundary_rows(bundle: Bundle, sets: Mapping[str, list[Article]]) -> Iterator[Row]:
    counts = {
        name: np.array([_counts(bundle, each) for each in track(headed, name, len(headed))])
        for name, articles in sets.items()
        if (headed := [article for article in articles if section_starts(article)])
    }
    for column, sensitivity in enumerate(_SENSITIVITIES if counts else ()):
        scores = {name: ratio_interval(*own[:, column].T) for name, own in counts.items()}
        yield by_set(f"Headings found again, F1, `{sensitivity}`", scores, 2, 1)


def pk_row(bundle: Bundle, label: str, articles: Sequence[Article], top_level_only: bool) -> Row:
    """Each sentence is a paragraph here. A lower Pk is better."""
    errors = []
    for whole in track(articles, label, len(articles)):
        article = replace(whole, parts=tuple(part for part in whole.parts if part.level))
        count = sum(len(part.paragraphs) for part in article.parts)
        analysis = Analyzer(bundle).analyze(article.markdown(headings=False))
        # Without headings, a detected top-level section has level 2.
        changes = [each for each in analysis.topic_changes if each.level == 2 or not top_level_only]
        true = section_starts(article, deepest=1)
        if count > 2:
            found = {change.paragraph for change in changes}
            errors.append((pk(true, found, count), pk(true, set(), count)))
    own, baseline = (mean_interval(column) for column in zip(*errors, strict=True))
    return Row(f"{label} Pk", own.text(1, 100), f"no boundaries {baseline.value * 100:.1f}")


def section_starts(article: Article, deepest: int = 6) -> set[int]:
    """The paragraphs that follow a heading, the first aside."""
    starts = [0, *accumulate(len(part.paragraphs) for part in article.parts)]
    headed = zip(starts, article.parts, strict=False)
    return {start for start, part in headed if 1 <= part.level <= deepest} - {0, starts[-1]}


def pk(true: set[int], found: set[int], count: int) -> float:
    """How often two units, half a true segment apart, are wrongly put together or apart."""
    step = max(1, round(count / (len(true) + 1) / 2))
    segments = np.cumsum([[unit in starts for unit in range(count)] for starts in (true, found)], 1)
    together = segments[:, step:] == segments[:, :-step]
    return float((together[0] != together[1]).mean())


def _counts(bundle: Bundle, article: Article) -> list[tuple[int, int]]:
    """At each sensitivity, F1's numerator and denominator."""
    analyzer, true, counts = Analyzer(bundle), section_starts(article), []
    for sensitivity in _SENSITIVITIES:
        analysis = analyzer.analyze(article.markdown(headings=False), "markdown", sensitivity)
        found = {
            analysis.document.paragraph_index(finding.subject.start)
            for finding in analysis.findings
            if finding.code == "section-break"
        }
        counts.append((2 * len(true & found), len(true) + len(found)))
    return counts
