"""What the rules report, and the edits that they offer."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from leadr.document import Span

Code = Literal[
    "section-break", "off-topic", "misplaced", "buried-lead", "abrupt-opening", "repetition"
]
CODES: tuple[Code, ...] = get_args(Code)

Sensitivity = Literal["low", "normal", "high"]
SENSITIVITIES: tuple[Sensitivity, ...] = get_args(Sensitivity)


class Place(NamedTuple):
    """A gap beside a sentence or, when whole paragraphs move, beside that sentence's paragraph."""

    sentence: int
    after: bool


@dataclass(frozen=True, slots=True)
class Related:
    """The other place that a finding points to."""

    span: Span
    message: str


@dataclass(frozen=True, slots=True)
class Finding:
    """A finding is identified by its code and text, which edits elsewhere do not change."""

    code: Code
    message: str
    # The prose of the sentence that is underlined, which is the first of `subject`.
    text: str
    span: Span
    # From 0 to 1, and comparable between rules: 0.5 is the threshold of `normal` sensitivity.
    confidence: float
    # The indices of the sentences that it is about: one, or a whole paragraph's.
    subject: range
    related: Related | None = None
    # What a move would move, if not the subject, and where to.
    mover: int | None = None
    destination: Place | None = None
    # The level of the heading that is missing.
    level: int | None = None


@dataclass(frozen=True, slots=True)
class Edit:
    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Fix:
    """Edits to one version of the source. They are in order and do not overlap."""

    title: str
    edits: tuple[Edit, ...]
