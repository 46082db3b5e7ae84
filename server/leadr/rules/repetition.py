"""`repetition`: a sentence says again what an earlier one said."""

import math
import re
from collections import Counter
from difflib import SequenceMatcher

import numpy as np

from leadr.document import Document
from leadr.findings import Finding, Fix
from leadr.rules import off_topic
from leadr.rules.evidence import Evidence
from leadr.sections import sections_under
from leadr.words import STOP_WORDS, content_stems, plain_typography, words_of

_RESTATING = re.compile(
    r".*\b(?:abstract|summary|summing up|conclusions?|concluding|recap|overview|tl;? ?dr|wrap\w*.up"
    r"|takeaways?|key points|in brief|in short|final \w+|closing|discussion)\b.*",
    re.IGNORECASE,
)
_OWNS_UP = re.compile(
    r"\b(?:again|as (?:\w+ ){0,2}(?:said|noted|mentioned|discussed|stated|saw|seen)|in other words"
    r"|in (?:short|summary|conclusion)|recall|reiterate|remember|to (?:sum|recap|repeat))",
    re.IGNORECASE,
)
_NEGATIONS = frozenset({"no", "not", "never", "cannot", "without", "nor"})
_FEWEST_WORDS = 8
_EXACT = 0.9999
# From this share of words in the same order, two sentences are one frame with different fillings.
_SAME_FRAME = 0.6
_RARE = 11
# Copies within so many sentences of each other, at both places, are one passage and one finding.
_SAME_PASSAGE = 5


def find(evidence: Evidence) -> list[Finding]:
    document = evidence.document
    copies = {
        row: (earlier, cosine)
        for row, (earlier, cosine) in _copies(evidence).items()
        if _is_accidental(evidence, row, earlier)
    }
    restating = sections_under(document.sections, _RESTATING) if copies else set()
    findings: list[Finding] = []
    last = 0, len(document.sentences)
    for row, (earlier, cosine) in sorted(copies.items()):
        one, other = (document.section_of(document.paragraph_index(at)) for at in (row, earlier))
        if one is not other and not restating.isdisjoint((one.span.start, other.span.start)):
            continue
        continues = 0 < earlier - last[1] <= _SAME_PASSAGE and row - last[0] <= _SAME_PASSAGE
        last = row, earlier
        if continues or (findings and row in findings[-1].subject):
            continue
        rows = document.paragraph_of(row).indices
        whole = len(rows) > 1 and _is_copied_paragraph(document, rows, earlier - (row - rows.start))
        earlier -= (row - rows.start) * whole
        findings.append(
            evidence.finding(
                "repetition",
                f"This {'paragraph' if whole else 'sentence'} says again what line "
                f"{evidence.line_of(earlier)} said.",
                rows if whole else range(row, row + 1),
                _log_odds(cosine),
                related=evidence.related(earlier, "It is first said here."),
            )
        )
    return findings


def fix(document: Document, finding: Finding) -> Fix | None:
    return off_topic.fix(document, finding)


def _copies(evidence: Evidence) -> dict[int, tuple[int, float]]:
    """For each copy, the earlier sentence and their cosine. A third copy marks a refrain."""
    predictions = evidence.predictions
    lowest = 1 / (1 + math.exp(-evidence.threshold("repetition")))
    copies = {
        row: (row - int(predictions.echo_distance[row]), float(predictions.echo[row]))
        for row in np.flatnonzero(predictions.echo > lowest).tolist()
    }
    first_use: dict[str, int] = {}
    for row, sentence in enumerate(evidence.document.sentences):
        first = first_use.setdefault(plain_typography(sentence.text), row)
        if first != row:
            copies[row] = (first, _EXACT)
    uses = Counter(earlier for earlier, _ in copies.values())
    return {
        row: copy
        for row, copy in copies.items()
        if uses[copy[0]] == 1 and copy[0] not in copies and row not in uses
    }


def _is_accidental(evidence: Evidence, row: int, earlier: int) -> bool:
    document = evidence.document
    later, first = document.sentences[row], document.sentences[earlier]
    return (
        min(later.words, first.words) >= _FEWEST_WORDS
        and evidence.flow.can_judge(row)
        and evidence.flow.can_judge(earlier)
        and not (_OWNS_UP.search(later.text) and not _OWNS_UP.search(first.text))
        and not _adds_something(evidence, later.text, first.text)
        and not _in_parallel_sections(document, row, earlier)
    )


def _adds_something(evidence: Evidence, later: str, first: str) -> bool:
    """Whether the later sentence differs in a number, a name, a negation or a filled-in term."""
    later_words, first_words = words_of(later.lower()), words_of(first.lower())
    differing = set(later_words) ^ set(first_words)
    if any(word in _NEGATIONS or word.endswith("n't") or word[0].isdigit() for word in differing):
        return True
    new = set(content_stems(later)) - set(content_stems(first))
    if SequenceMatcher(None, later_words, first_words).ratio() >= _SAME_FRAME:
        content = [
            [word for word in own if word not in STOP_WORDS] for own in (later_words, first_words)
        ]
        return bool(new) or (sorted(content[0]) == sorted(content[1]) and content[0] != content[1])
    return any(evidence.predictor.bundle.rarity(stem) >= _RARE for stem in new)


def _in_parallel_sections(document: Document, row: int, earlier: int) -> bool:
    """Whether sibling sections have the line at the same place, counted from either end."""
    one, other = (document.section_of(document.paragraph_index(at)) for at in (row, earlier))
    if one is other or one.level != other.level:
        return False
    later, first = document.indices_of(one), document.indices_of(other)
    offsets = (later.start - first.start, later.stop - first.stop)
    return one.title == other.title or row - earlier in offsets


def _is_copied_paragraph(document: Document, rows: range, earlier: int) -> bool:
    texts = [sentence.text for sentence in document.sentences[rows.start : rows.stop]]
    original = document.sentences[max(earlier, 0) : earlier + len(rows)]
    return texts == [sentence.text for sentence in original]


def _log_odds(cosine: float) -> float:
    """Puts a cosine on the scale of the other rules' scores."""
    bounded = min(cosine, _EXACT)
    return math.log(bounded / (1 - bounded))
