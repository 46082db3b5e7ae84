"""What every rule is given."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from leadr.document import Document
from leadr.findings import Code, Finding, Place, Related, Sensitivity
from leadr.model.manifest import Manifest
from leadr.model.predictor import Predictor
from leadr.predictions import Floats, Predictions
from leadr.rules.flow import Flow


@dataclass(frozen=True)
class Evidence:
    document: Document
    predictions: Predictions
    predictor: Predictor
    manifest: Manifest
    sensitivity: Sensitivity
    # Filled by `section_break`, as the findings and the detected sections both need them.
    breaks: dict[Sensitivity, dict[int, float]] = field(default_factory=dict, init=False)

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.document)

    def threshold(self, code: Code, sensitivity: Sensitivity | None = None) -> float:
        return self.manifest.thresholds[code][sensitivity or self.sensitivity]

    def above(self, code: Code, scores: Floats) -> list[int]:
        """The sentences whose score passes the rule's threshold."""
        rows: list[int] = np.flatnonzero(scores > self.threshold(code)).tolist()
        return rows

    def line_of(self, sentence: int) -> int:
        return self.document.lines.line(self.document.span_of(sentence).start)

    def related(self, sentence: int, message: str) -> Related:
        return Related(self.document.span_of(sentence), message)

    def finding(
        self,
        code: Code,
        message: str,
        subject: range,
        score: float,
        *,
        related: Related | None = None,
        mover: int | None = None,
        destination: Place | None = None,
        level: int | None = None,
    ) -> Finding:
        confidence = 1 / (1 + math.exp(self.threshold(code, "normal") - score))
        text, span = (
            self.document.sentences[subject.start].text,
            self.document.span_of(subject.start),
        )
        return Finding(
            code, message, text, span, confidence, subject, related, mover, destination, level
        )
