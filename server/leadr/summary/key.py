"""The `key` method: sentences that carry the point, differ, and cover the sections."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from leadr.document import Document, Kind, Paragraph, Section
from leadr.predictions import Floats, Predictions
from leadr.sections import sections_under
from leadr.summary import weights
from leadr.summary.readable import Standing, blemishes, standing

_BACK_MATTER = re.compile(
    r"[\W\d]*(?:about|acknowledge?ments?|appendi(?:x|ces)\b.*|authors?|bibliography|change ?log"
    r"|citation|contribut(?:ing|ions?|ors)|copyright|credits|external links|footnotes|funding"
    r"|further reading|licen[cs](?:e|ing)|next steps|references|see also|sponsors|thanks"
    r"|what.s next)\W*",
    re.IGNORECASE,
)
# More than all other terms can add up to.
_LAST_RESORT = 100.0


def key_summary(
    document: Document,
    predictions: Predictions,
    rows: list[int],
    count: int,
    sections: Sequence[Section],
) -> list[int]:
    """Up to `count` of `rows`, in order, by maximal marginal relevance."""
    meanings = predictions.meanings(rows)
    section_of = _section_numbers(document, rows, sections)
    lengths = np.maximum([document.sentences[row].words for row in rows], weights.BRIEF)
    brevity = weights.BREVITY * min(10 * count / len(rows), 1)
    merit = merits(document, rows, predictions.key[rows] / lengths**brevity, meanings)
    merit += weights.OPENING * (np.diff(section_of, prepend=-1) != 0)
    merit[0] += weights.OPENING
    if section_of[0] != section_of[-1]:
        starts = sections_under(sections, _BACK_MATTER)
        is_back_matter = np.array([section.span.start in starts for section in sections])
        merit -= weights.BACK_MATTER * is_back_matter[section_of]
    chapter_of = _chapter_numbers(sections, section_of)
    standings = [standing(document.sentences[row].text) for row in rows]
    available = _acceptable(document, rows, standings, count)
    likeness = np.zeros(len(rows), np.float32)
    chosen: list[int] = []
    while len(chosen) < count and available.any():
        crowding = (_taken(section_of, chosen, count) + _taken(chapter_of, chosen, count)) / 2
        score = merit - weights.REDUNDANCY * likeness - weights.COVERAGE * crowding
        score -= _LAST_RESORT * (likeness >= weights.SAME_MEANING)
        best = int(np.where(available, score, -np.inf).argmax())
        chosen.append(best)
        likeness = np.maximum(likeness, meanings @ meanings[best])
        if best + 1 < len(rows) and standings[best + 1] is Standing.AFTER_PREVIOUS:
            available[best + 1] = _follows_directly(document, rows[best + 1])
        available[chosen] = False
        _withdraw_copies(document, rows, best, likeness, available)
    return sorted(rows[index] for index in chosen)


def merits(document: Document, rows: list[int], key: Floats, meanings: Floats) -> Floats:
    """How well each of `rows` stands for them all."""
    centre = meanings.sum(axis=0)
    centrality = meanings @ centre / max(float(np.linalg.norm(centre)), 1e-9)
    faults = [
        weights.BLEMISH * blemishes(document.sentences[row].text)
        + weights.NOT_BODY * (block.kind is not Kind.BODY)
        for row, block in zip(rows, blocks_of(document, rows), strict=True)
    ]
    merit = key / max(float(key.max()), 1e-9) + weights.CENTRALITY * centrality - faults
    return np.asarray(merit, np.float32)


def blocks_of(document: Document, rows: Sequence[int]) -> Iterator[Paragraph]:
    """The block of each of some ascending rows, at the cost of one search for them all."""
    blocks, index = document.paragraphs, document.paragraph_index(rows[0])
    for row in rows:
        while index + 1 < len(blocks) and blocks[index + 1].first <= row:
            index += 1
        yield blocks[index]


def _acceptable(
    document: Document, rows: list[int], standings: list[Standing], count: int
) -> NDArray[np.bool_]:
    alone = np.array([each is Standing.ALONE for each in standings], np.bool_)
    alone[0] |= standings[0] is Standing.AFTER_PREVIOUS and _presents_document(document, rows[0])
    items = np.array([block.kind is Kind.ITEM for block in blocks_of(document, rows)])
    if alone.sum() < count and (items.mean() > 0.5 or not alone.any()):
        alone |= items & np.array([each is Standing.UNPUNCTUATED for each in standings])
    return alone


def _presents_document(document: Document, row: int) -> bool:
    """Nothing is left out before a first sentence such as "This is a parser for ..."."""
    return document.sentences[row].text.startswith("This ") and all(
        document.paragraph_of(earlier).kind is Kind.HEADING for earlier in range(row)
    )


def _follows_directly(document: Document, row: int) -> bool:
    """No heading, code or table lies between a sentence and the one before it."""
    block, previous = document.paragraph_index(row), document.paragraph_index(row - 1)
    return block - previous <= 1 and document.paragraphs[previous].kind is not Kind.HEADING


def _withdraw_copies(
    document: Document, rows: list[int], chosen: int, likeness: Floats, available: NDArray[np.bool_]
) -> None:
    text = document.sentences[rows[chosen]].text
    for index in np.flatnonzero(available & (likeness >= weights.SAME_MEANING)):
        available[index] = document.sentences[rows[index]].text != text


def _taken(group_of: NDArray[np.intp], chosen: list[int], count: int) -> Floats:
    """For each row, how much of its group's share of the summary is taken: 1 is all of it."""
    sizes = np.bincount(group_of)
    due = np.maximum(count * sizes / len(group_of), 1)
    taken = np.bincount(group_of[chosen], minlength=len(sizes)) / due
    return np.asarray(taken[group_of], np.float32)


def _section_numbers(
    document: Document, rows: list[int], sections: Sequence[Section]
) -> NDArray[np.intp]:
    firsts = [document.indices_of(section).start for section in sections]
    return np.searchsorted(firsts, rows, side="right") - 1


def _chapter_numbers(sections: Sequence[Section], section_of: NDArray[np.intp]) -> NDArray[np.intp]:
    """Groups rows by the outermost headings among them, so that subsections count together."""
    inner = sections[section_of[0] + 1 : section_of[-1] + 1]
    top = min((section.level for section in inner if section.title is not None), default=None)
    if top is None:
        return section_of
    opens = [section.title is not None and section.level <= top for section in sections]
    return np.cumsum(opens, dtype=np.intp)[section_of]
