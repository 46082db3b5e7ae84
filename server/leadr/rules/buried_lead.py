"""`buried-lead`: the sentence that should open a section stands further down."""

from statistics import median

from leadr.anaphora import refers_back
from leadr.document import Document
from leadr.editing import move_sentence
from leadr.findings import Finding, Fix, Place
from leadr.rules.evidence import Evidence
from leadr.rules.flow import JUDGED_WORDS

# How many sentences into its section a lead counts as buried. Deeper, it starts a new topic.
DEPTHS = range(2, 13)


def find(evidence: Evidence) -> list[Finding]:
    buried = evidence.predictions.buried
    best_by_opener: dict[int, int] = {}
    for row in sorted(evidence.above("buried-lead", buried), key=lambda row: buried[row]):
        opener = evidence.flow.opener(evidence.document.paragraph_index(row))
        # A greeting or a question opens a section on purpose.
        if (
            opener is not None
            and _is_statement(evidence, opener)
            and could_open(evidence, row, opener)
        ):
            best_by_opener[opener] = row
    return [
        evidence.finding(
            "buried-lead",
            f"This reads like the opening of its section, which starts at line "
            f"{evidence.line_of(opener)}.",
            range(row, row + 1),
            float(buried[row]),
            related=evidence.related(opener, "The section now opens with this."),
            destination=Place(opener, after=False),
        )
        for opener, row in best_by_opener.items()
    ]


def could_open(evidence: Evidence, row: int, opener: int) -> bool:
    """Whether a sentence stands alone, sounds more like a start than the opener, and says much."""
    position, key = evidence.predictions.position, evidence.predictions.key
    return bool(
        row - opener in DEPTHS
        and evidence.flow.can_judge(row)
        and _is_statement(evidence, row)
        and not refers_back(evidence.document.sentences[row].text)
        and position[row, 0] > position[opener, 0]
        and key[row] >= median(key[opener + 1 : row]) / 2
    )


def _is_statement(evidence: Evidence, row: int) -> bool:
    sentence = evidence.document.sentences[row]
    return sentence.words in JUDGED_WORDS and not sentence.text.endswith(("?", "!"))


def fix(document: Document, finding: Finding) -> Fix | None:
    place = finding.destination
    edits = place and move_sentence(document, finding.subject.start, place)
    return Fix("Move this sentence to the top of its section", edits) if edits else None
