"""Text that does not fit: `misplaced` if a better place is known, and else `off-topic`."""

from dataclasses import dataclass
from math import inf

from leadr.document import Kind
from leadr.findings import Place
from leadr.rules.better_place import better_place
from leadr.rules.evidence import Evidence

# These amounts are log-odds. A stray paragraph matters more than a stray sentence.
_PARAGRAPH_BONUS = 0.3
_UNRELATED_BONUS = 2.0
# Training plants no paragraph straight under a heading, so an unrelated one there gets this score.
_UNRELATED_OPENER = 2.0
_NEIGHBOURS = 3
# A passage counts as related where its cosine is this far above the manifest's `unrelated`.
_CLEARLY = 0.1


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
    hopeful = predictions.stray_paragraph + _PARAGRAPH_BONUS + _UNRELATED_BONUS
    hopeful[predictions.echo < evidence.manifest.unrelated + _CLEARLY] = inf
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
        opens_prose = (
            rows.start > 1 and flow.opener(index) == rows.start and _has_more_prose(evidence, index)
        )
        return max(score + _UNRELATED_BONUS, _UNRELATED_OPENER if opens_prose else -inf)
    if flow.is_introduced(index) or flow.is_introduced(index + 1):
        return -inf
    return score - _doubt(evidence, index)


def _has_more_prose(evidence: Evidence, paragraph: int) -> bool:
    after = evidence.flow.block(paragraph + 1)
    return bool(after and after.kind is Kind.BODY)


def _is_unrelated(evidence: Evidence, rows: range) -> bool:
    return _kinship(evidence, rows, rows) < evidence.manifest.unrelated


def _kinship(evidence: Evidence, rows: range, place: range) -> float:
    """The greatest cosine between any of the rows and any sentence near the place."""
    stop = min(place.stop + _NEIGHBOURS, len(evidence.document.sentences))
    near = [row for row in range(max(place.start - _NEIGHBOURS, 0), stop) if row not in rows]
    meanings = evidence.predictions.meanings
    return float((meanings(near) @ meanings(rows).T).max()) if near else 1


def _doubt(evidence: Evidence, paragraph: int) -> float:
    """Prose beside code or a list is often about it, which the model cannot check."""
    beside = (evidence.flow.block(paragraph + side) for side in (-1, 1))
    return sum(block.kind not in (Kind.BODY, Kind.HEADING) for block in beside if block)


def _sure_place(evidence: Evidence, subject: range) -> Place | None:
    """The search prefers some gap even for text that belongs in none, so that is checked apart."""
    place, certainty = better_place(evidence, subject)
    if place is None or certainty < evidence.manifest.placement[noun_for(subject)]:
        return None
    kinship = _kinship(evidence, subject, range(place.sentence, place.sentence + 1))
    return place if kinship >= evidence.manifest.unrelated + _CLEARLY else None
