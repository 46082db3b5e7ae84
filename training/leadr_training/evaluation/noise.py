"""Findings on untouched text, and how far a small edit disturbs them."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from leadr.analysis import Analysis, Analyzer
from leadr.document import Document, Kind
from leadr.findings import Code, Sensitivity
from leadr.model.bundle import Bundle
from leadr_training.evaluation.table import Row, by_set
from leadr_training.intervals import mean_interval, ratio_interval
from leadr_training.stages import track

_GROUPS: list[tuple[str, tuple[Code, ...], Sensitivity]] = [
    ("`off-topic` and `misplaced`", ("off-topic", "misplaced"), "low"),
    ("`off-topic` and `misplaced`", ("off-topic", "misplaced"), "normal"),
    ("`off-topic` and `misplaced`", ("off-topic", "misplaced"), "high"),
    ("`section-break`", ("section-break",), "normal"),
    ("other rules", ("buried-lead", "abrupt-opening", "repetition"), "normal"),
]


def noise_rows(bundle: Bundle, sets: Mapping[str, list[Document]]) -> Iterator[Row]:
    counts = {
        name: [_counts(bundle, document) for document in track(documents, name, len(documents))]
        for name, documents in sets.items()
    }
    for column, (label, _, sensitivity) in enumerate(_GROUPS):
        rates = {
            name: ratio_interval(
                [own[column] for own in counts[name]], [document.words for document in documents]
            )
            for name, documents in sets.items()
        }
        yield by_set(f"Findings per 1,000 words: {label}, `{sensitivity}`", rates, 2, 1000)


def stability_rows(
    bundle: Bundle, sets: Mapping[str, list[Document]], edits: int, seed: int
) -> Iterator[Row]:
    shares = {}
    for name, documents in sets.items():
        random = Random(seed)
        prose = [each for each in documents if any(b.kind is Kind.BODY for b in each.paragraphs)]
        chosen = track(random.choices(prose, k=edits), f"edits in {name}", edits)
        shares[name] = mean_interval([_is_stable(bundle, each, random) for each in chosen])
    yield by_set("One word edited: far findings unchanged, %", shares, 1)


def _counts(bundle: Bundle, document: Document) -> list[int]:
    analyzer = Analyzer(bundle)
    return [
        sum(
            finding.code in codes
            for finding in analyzer.analyze(document.source, document.format, level).findings
        )
        for _, codes, level in _GROUPS
    ]


def _is_stable(bundle: Bundle, document: Document, random: Random) -> bool:
    """Replace a word by another of the document's, and compare all but the nearest findings."""
    body = [index for index, block in enumerate(document.paragraphs) if block.kind is Kind.BODY]
    edited = random.choice(body)
    start, end = document.paragraphs[edited].span
    words = document.source[start:end].split(" ")
    vocabulary = [word for word in document.source.split() if word.isalpha()] or ["word"]
    plain = [place for place, word in enumerate(words) if word.isalpha()] or [0]
    words[random.choice(plain)] = random.choice(vocabulary)
    analyzer = Analyzer(bundle)
    before = analyzer.analyze(document.source)
    after = analyzer.analyze(document.source[:start] + " ".join(words) + document.source[end:])
    return _far_findings(before, edited) == _far_findings(after, edited)


def _far_findings(analysis: Analysis, edited: int) -> Sequence[tuple[str, str]]:
    return [
        (finding.code, finding.text)
        for finding in analysis.findings
        if abs(analysis.document.paragraph_index(finding.subject.start) - edited) > 1
    ]
