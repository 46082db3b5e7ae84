"""Text that does not fit: `misplaced` if a better place is known, and else `off-topic`."""

from dataclasses import dataclass
from math import inf

from leadr.anaphora import refers_back
from leadr.document import Kind
from leadr.findings import Place
from leadr.rules.better_place import better_place
from leadr.rules.evidence import Evidence
from leadr.sentence_ends import introduces

# These amounts are log-odds. The first keeps paragraphs from taking the whole budget.
_PARAGRAPH_OFFSET = -0.2
_UNRELATED_BONUS = 2.3
# Against a stray: times its cosine with its neighbours, times the share of its words that are used
# nearby, for an opening such as "This" or "So", for each block of code or list beside it, and for
# a colon before it.
_KINSHIP = {"sentence": 2.5, "paragraph": 1.0}
_FAMILIAR = 1.0
_REFERS_BACK = 0.5
_BESIDE_DISPLAY = 1.0
_ANNOUNCED = 1.0
# A short sentence that refers back, such as "It does not happen by itself", has no topic to judge.
_FEW_WORDS = 11
_ONLY_REFERS_BACK = 1.5
_NEIGHBOURS = 3
_NEARBY = 30
# A passage counts as related where its cosine is this many times the manifest's `unrelated`. It is
# a ratio because an encoder whose chance cosines are higher also scatters them more widely.
_CLEARLY = 1.5


@dataclass(frozen=True)
class Stray:
    subject: range
    score: float
    place: Place | None

    @property
    def noun(self) -> str:
        return noun_for(self.subject)


def noun_for(subject: range) -> str:
    return "paragraph" if len(subject) > 1 else "sentence"


def find_strays(evidence: Evidence) -> list[Stray]:
    return [
        Stray(subject, score, _sure_place(evidence, subject))
        for subject, score in misfits(evidence).items()
    ]


def misfits(evidence: Evidence) -> dict[range, float]:
    """A paragraph is reported whole or by its sentences, whichever the model is surer of."""
    document, predictions = evidence.document, evidence.predictions
    if len(document.sentences) <= _NEIGHBOURS:
        return {}
    scores = {
        range(row, row + 1): _sentence_score(evidence, row)
        for row in evidence.above("off-topic", predictions.stray_sentence)
    }
    hopeful = predictions.stray_paragraph + _PARAGRAPH_OFFSET + _UNRELATED_BONUS
    for row in evidence.above("off-topic", hopeful):
        rows = document.paragraph_of(row).indices
        score = _paragraph_score(evidence, rows) if row == rows.start else -inf
        own = [range(inner, inner + 1) for inner in rows]
        if score > max(scores.get(sentence, -inf) for sentence in own):
            for sentence in own:
                scores.pop(sentence, None)
            scores[rows] = score
    threshold = evidence.threshold("off-topic")
    return {subject: score for subject, score in scores.items() if score > threshold}


def _sentence_score(evidence: Evidence, row: int) -> float:
    index = evidence.document.paragraph_index(row)
    block, flow = evidence.document.paragraphs[index], evidence.flow
    is_tied = row == block.first and (block.run_in or flow.is_introduced(index))
    if is_tied or not flow.can_judge(row):
        return -inf
    rows = range(row, row + 1)
    kinship = _kinship(evidence, rows, rows)
    score = float(evidence.predictions.stray_sentence[row]) - _ties(evidence, rows, kinship)
    return score if kinship < evidence.manifest.unrelated else score - _doubt(evidence, row)


def _paragraph_score(evidence: Evidence, rows: range) -> float:
    index, flow = evidence.document.paragraph_index(rows.start), evidence.flow
    if evidence.document.paragraphs[index].run_in or not any(map(flow.can_judge, rows)):
        return -inf
    kinship = _kinship(evidence, rows, rows)
    score = float(evidence.predictions.stray_paragraph[rows.start]) + _PARAGRAPH_OFFSET
    score -= _ties(evidence, rows, kinship)
    if len(rows) > 1 and kinship < evidence.manifest.unrelated:
        return score + _UNRELATED_BONUS
    if _is_tied(evidence, index):
        return -inf
    return score - _doubt(evidence, rows.start) - evidence.manifest.paragraph_doubt


def _ties(evidence: Evidence, rows: range, kinship: float) -> float:
    """What a reader can see to hold the rows in their place."""
    familiarity = evidence.predictor.familiarity(rows, *_around(evidence, rows, rows, _NEARBY))
    ties = _KINSHIP[noun_for(rows)] * max(kinship, 0) + _FAMILIAR * familiarity
    first = evidence.document.sentences[rows.start]
    if not refers_back(first.text):
        return ties
    is_slight = len(rows) == 1 and first.words <= _FEW_WORDS
    return ties + (_ONLY_REFERS_BACK if is_slight else _REFERS_BACK)


def _is_tied(evidence: Evidence, paragraph: int) -> bool:
    """Whether it is the line that a colon announces, goes on a sentence, or leads into code."""
    flow, (first, *rest) = evidence.flow, evidence.document.paragraphs[paragraph].sentences
    if flow.is_introduced(paragraph) and (not rest or first.text[0].islower()):
        return True
    after = flow.block(paragraph + 1)
    return flow.is_introduced(paragraph + 1) and not (after and after.kind is Kind.BODY)


def _kinship(evidence: Evidence, rows: range, place: range) -> float:
    """The greatest cosine between any of the rows and any sentence near the place."""
    return evidence.predictor.kinship(rows, *_around(evidence, rows, place, _NEIGHBOURS))


def _around(evidence: Evidence, rows: range, place: range, reach: int) -> tuple[range, range]:
    """The sentences within reach of the place that come before the rows, and after them."""
    start = max(place.start - reach, 0)
    stop = min(place.stop + reach, len(evidence.document.sentences))
    return range(start, min(rows.start, stop)), range(max(rows.stop, start), stop)


def _doubt(evidence: Evidence, row: int) -> float:
    """Prose beside code or a list is often about it, which the model cannot check.

    What a colon announces may be an example or a quotation, and so about anything.
    """
    paragraph = evidence.document.paragraph_index(row)
    beside = (evidence.flow.block(paragraph + side) for side in (-1, 1))
    displays = sum(block.kind not in (Kind.BODY, Kind.HEADING) for block in beside if block)
    is_announced = row > 0 and introduces(evidence.document.sentences[row - 1].text)
    return max(_BESIDE_DISPLAY * displays, _ANNOUNCED * is_announced)


def _sure_place(evidence: Evidence, subject: range) -> Place | None:
    """The search prefers some gap even for text that belongs in none, so that is checked apart."""
    place, certainty = better_place(evidence, subject)
    if place is None or certainty < evidence.manifest.placement[noun_for(subject)]:
        return None
    kinship = _kinship(evidence, subject, range(place.sentence, place.sentence + 1))
    return place if kinship >= evidence.manifest.unrelated * _CLEARLY else None
