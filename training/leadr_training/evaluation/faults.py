"""How many planted faults are caught, and whether the place named is the right one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from leadr.analysis import Analysis, Analyzer
from leadr.document import Document
from leadr.findings import Finding, Place, Sensitivity
from leadr.model.bundle import Bundle
from leadr_training.evaluation.planting import FAULTS, Planted, Trial, overlap
from leadr_training.evaluation.table import Row, by_set
from leadr_training.intervals import Interval, ratio_interval
from leadr_training.stages import track

_SENSITIVITIES: tuple[Sensitivity, ...] = ("normal", "high")
_TARGET = "Move target right"


def fault_rows(
    bundle: Bundle, sets: Mapping[str, list[Document]], trials: int, seed: int
) -> Iterator[Row]:
    results: dict[str, dict[str, Interval]] = defaultdict(dict)
    for name, documents in sets.items():
        outcomes = [
            _outcomes(bundle, Trial(document, documents, Random(f"{seed} {number}")), trials)
            for number, document in enumerate(track(documents, f"faults in {name}", len(documents)))
        ]
        for measure in dict.fromkeys(measure for outcome in outcomes for measure in outcome):
            own = [outcome[measure] for outcome in outcomes]
            results[measure][name] = ratio_interval([*map(sum, own)], [*map(len, own)])
    for fault in [*FAULTS, _TARGET]:
        for measure in sorted(results, reverse=True):
            if measure.startswith(fault):
                yield by_set(measure, results[measure])


def _outcomes(bundle: Bundle, trial: Trial, trials: int) -> dict[str, list[bool]]:
    outcomes: dict[str, list[bool]] = defaultdict(list)
    analyzer = Analyzer(bundle)
    for fault, plant in [*FAULTS.items()] * trials:
        if (planted := plant(trial)) is None:
            continue
        for sensitivity in _SENSITIVITIES:
            analysis = analyzer.analyze(planted.markdown, "markdown", sensitivity)
            catches = _catches(analysis, planted, is_lead=fault == "Buried lead")
            outcomes[f"{fault} caught, `{sensitivity}`, %"].append(bool(catches))
            for finding in catches:
                if fault.startswith("Moved") and finding.destination:
                    is_right = is_home(analysis.document, finding.destination, planted)
                    outcomes[f"{_TARGET}, `{sensitivity}`, %"].append(is_right)
    return outcomes


def _catches(analysis: Analysis, planted: Planted, is_lead: bool) -> Sequence[Finding]:
    codes = ("buried-lead" if is_lead else "off-topic", "misplaced")
    return [
        finding
        for finding in analysis.findings
        if (finding.code in codes and overlap(finding.span, planted.fault))
        or (
            is_lead
            and finding.code == "abrupt-opening"
            and overlap(finding.span, planted.home or planted.fault)
        )
    ]


def is_home(document: Document, place: Place, planted: Planted) -> bool:
    return planted.home is not None and overlap(document.span_of(place.sentence), planted.home)
