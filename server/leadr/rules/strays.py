"""Text that does not fit: `misplaced` if a better place is known, and else `off-topic`."""

from dataclasses import dataclass
from math import inf

from leadr.document import Kind
from leadr.findings import Place
from leadr.rules.better_place import better_place
from leadr.rules.evidence import Evidence

# These amounts are log-odds. A stray paragraph matters more than a stray sentence.
_PARAGRAPH_BONUS = 0.3
# Sound text almost never has a whole paragraph below this cosine with its neighbours.
_UNRELATED = 0.22
_UNRELATED_BONUS = 2.0
_NEIGHBOURS = 3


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
    scores = {
        range(row, row + 1): _sentence_score(evidence, row)
        for row in evidence.above("off-topic", predictions.stray_sentence)
    }
    hopeful = predictions.stray_paragraph + _PARAGRAPH_BONUS + _UNRELATED_BONUS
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
    score = float(evidence.predictions.stray_sentence[row])
    return (
        score if _is_unrelated(evidence, range(row, row + 1)) else score - _doubt(evidence, index)
    )


def _paragraph_score(evidence: Evidence, rows: range) -> float:
    index, flow = evidence.document.paragraph_index(rows.start), evidence.flow
    if evidence.document.paragraphs[index].run_in or not any(map(flow.can_judge, rows)):
        return -inf
    score = float(evidence.predictions.stray_paragraph[rows.start]) + _PARAGRAPH_BONUS
    if len(rows) > 1 and _is_unrelated(evidence, rows):
        return score + _UNRELATED_BONUS
    if flow.is_introduced(index) or flow.is_introduced(index + 1):
        return -inf
    return score - _doubt(evidence, index)


def _is_unrelated(evidence: Evidence, rows: range) -> bool:
    """Whether no sentence of it has anything to do with any sentence near it."""
    stop = min(rows.stop + _NEIGHBOURS, len(evidence.document.sentences))
    near = [*range(max(rows.start - _NEIGHBOURS, 0), rows.start), *range(rows.stop, stop)]
    meanings = evidence.predictions.meanings
    return bool(near) and float((meanings(near) @ meanings(rows).T).max()) < _UNRELATED


def _doubt(evidence: Evidence, paragraph: int) -> float:
    """Prose beside code or a list is often about it, which the model cannot check."""
    beside = (evidence.flow.block(paragraph + side) for side in (-1, 1))
    return sum(block.kind not in (Kind.BODY, Kind.HEADING) for block in beside if block)


def _sure_place(evidence: Evidence, subject: range) -> Place | None:
    place, certainty = better_place(evidence, subject)
    return place if certainty >= evidence.manifest.placement[noun_for(subject)] else None
