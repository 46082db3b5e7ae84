"""Sentences and paragraphs that do not fit: `misplaced` if a better place is known, else `off-topic`."""

from dataclasses import dataclass

from leadr.findings import Place
from leadr.rules.better_place import better_place
from leadr.rules.evidence import Evidence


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
    found = {
        range(row, row + 1): float(predictions.stray_sentence[row])
        for row in evidence.above("off-topic", predictions.stray_sentence)
        if _sentence_can_stray(evidence, row)
    }
    for row in evidence.above("off-topic", predictions.stray_paragraph):
        index = document.paragraph_index(row)
        rows, score = document.paragraphs[index].indices, float(predictions.stray_paragraph[row])
        if row == rows.start and _paragraph_can_stray(evidence, index):
            own = [range(inner, inner + 1) for inner in rows]
            if all(found.get(sentence, score) <= score for sentence in own):
                for sentence in own:
                    found.pop(sentence, None)
                found[rows] = score
    return found


def _sentence_can_stray(evidence: Evidence, row: int) -> bool:
    index = evidence.document.paragraph_index(row)
    block = evidence.document.paragraphs[index]
    if row == block.first and (block.run_in or evidence.flow.is_introduced(index)):
        return False
    return evidence.flow.can_judge(row)


def _paragraph_can_stray(evidence: Evidence, index: int) -> bool:
    block, flow = evidence.document.paragraphs[index], evidence.flow
    return (
        not block.run_in
        and not flow.is_introduced(index)
        and not flow.is_introduced(index + 1)
        and any(flow.can_judge(row) for row in block.indices)
    )


def _sure_place(evidence: Evidence, subject: range) -> Place | None:
    place, certainty = better_place(evidence, subject)
    return place if certainty >= evidence.manifest.placement[noun_for(subject)] else None
