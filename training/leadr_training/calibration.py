"""Chooses each rule's thresholds so that untouched text stays within a budget of findings."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from leadr.document import Document
from leadr.findings import CODES, SENSITIVITIES, Code, Finding, Sensitivity
from leadr.model.bundle import Bundle
from leadr.model.manifest import Manifest
from leadr.model.predictor import Predictor
from leadr.parsing import Parser
from leadr.rules import abrupt_opening, buried_lead, repetition, section_break
from leadr.rules.better_place import better_place
from leadr.rules.evidence import Evidence
from leadr.rules.strays import misfits, noun_for
from leadr_training.evaluation.faults import is_home
from leadr_training.evaluation.planting import Trial, moved_paragraph, moved_sentence, overlap
from leadr_training.stages import say, track

Thresholds = dict[Code, dict[Sensitivity, float]]

# Findings per 1,000 words at low, normal and high. `misplaced` shares the budget of `off-topic`,
# of which less than the promised 0.1 and 0.25 is spent: on finished text these are mostly wrong.
BUDGETS: dict[Code, tuple[float, float, float]] = {
    "off-topic": (0.08, 0.2, 1.0),
    "section-break": (0.1, 0.3, 1.0),
    "buried-lead": (0.02, 0.06, 0.4),
    "abrupt-opening": (0.01, 0.03, 0.2),
    "repetition": (0.04, 0.08, 0.2),
}
# No threshold goes below these log-odds, however quiet the text. For `repetition` they are those
# of a cosine: 0.95, 0.92 and 0.88.
FLOORS: dict[Code, tuple[float, float, float]] = {
    "off-topic": (-3.0, -3.0, -3.0),
    "section-break": (0.0, -0.8, -1.3),
    "buried-lead": (0.5, 0.0, -2.5),
    "abrupt-opening": (0.5, 0.0, -2.5),
    "repetition": (2.94, 2.44, 2.0),
}
# An exact copy is reported whatever the budget.
_EXACT_COPY = 9.0
# The budget is spent to this share, as other text is noisier than the sample half of the time.
_HEADROOM = 0.9
# A smaller set has too few findings to place a threshold by.
FEWEST_WORDS = 50_000
_RIGHT_PLACES = 0.78
_MOVES = 900


def floor_thresholds() -> Thresholds:
    lowest = {code: min(FLOORS.get(code, FLOORS["off-topic"])) for code in CODES}
    return {code: dict.fromkeys(SENSITIVITIES, lowest[code]) for code in CODES}


def calibrated(bundle: Bundle, sets: Mapping[str, Sequence[Document]], seed: int) -> Manifest:
    """The bundle's manifest, with the thresholds that its noisiest set needs."""
    sizes = {name: sum(document.words for document in own) for name, own in sets.items()}
    large = {name: own for name, own in sets.items() if sizes[name] >= FEWEST_WORDS}
    everything = [document for own in sets.values() for document in own]
    by_set = {name: _thresholds(bundle, name, own) for name, own in large.items()}
    by_set = by_set or {"all": _thresholds(bundle, "all", everything)}
    thresholds: Thresholds = {
        code: {level: max(own[code][level] for own in by_set.values()) for level in SENSITIVITIES}
        for code in BUDGETS
    }
    thresholds["misplaced"] = thresholds["off-topic"]
    manifest = replace(bundle.manifest, thresholds=thresholds)
    prose = [document for document in everything if document.format == "markdown"]
    return replace(manifest, placement=_placement(bundle, manifest, prose, Random(seed)))


def _thresholds(bundle: Bundle, name: str, documents: Sequence[Document]) -> Thresholds:
    manifest = replace(bundle.manifest, thresholds=floor_thresholds())
    scores: dict[Code, list[float]] = defaultdict(list)
    for document in track(documents, f"calibrating on {name}", len(documents)):
        evidence = _evidence(bundle, manifest, document)
        scores["off-topic"] += misfits(evidence).values()
        for rule in (section_break, buried_lead, abrupt_opening, repetition):
            for finding in rule.find(evidence):
                scores[finding.code].append(_score(evidence, finding))
    thousands = sum(document.words for document in documents) / 1000
    thresholds: Thresholds = {
        code: {
            level: _passed_by(int(_HEADROOM * budget * thousands), scores[code], floor)
            for level, budget, floor in zip(SENSITIVITIES, BUDGETS[code], FLOORS[code], strict=True)
        }
        for code in BUDGETS
    }
    for level, threshold in thresholds["repetition"].items():
        thresholds["repetition"][level] = min(threshold, _EXACT_COPY)
    say(f"  {name}: " + "; ".join(f"{code} {own['normal']}" for code, own in thresholds.items()))
    return thresholds


def _passed_by(count: int, scores: Iterable[float], floor: float) -> float:
    """The lowest threshold, in hundredths, that at most `count` of the scores are above."""
    too_many = sorted(scores, reverse=True)[count:]
    return max(math.ceil(too_many[0] * 100) / 100, floor) if too_many else floor


def _placement(
    bundle: Bundle, manifest: Manifest, documents: Sequence[Document], random: Random
) -> dict[str, float]:
    """For sentences and paragraphs, the lowest certainty at which named places are mostly right."""
    searches: dict[str, list[tuple[float, bool]]] = {"sentence": [], "paragraph": []}
    chosen = random.choices(documents, k=min(_MOVES, 6 * len(documents))) if documents else []
    for document in track(chosen, "calibrating the search for a better place", len(chosen)):
        plant = random.choice((moved_sentence, moved_paragraph))
        if planted := plant(Trial(document, (), random)):
            damaged = Parser().parse(planted.markdown, "markdown")
            evidence = _evidence(bundle, manifest, damaged)
            for subject in misfits(evidence):
                place, certainty = better_place(evidence, subject)
                if place and overlap(damaged.span_of(subject.start), planted.fault):
                    searches[noun_for(subject)].append(
                        (certainty, is_home(damaged, place, planted))
                    )
    return {noun: _sure_enough(own) for noun, own in searches.items()}


def _sure_enough(searches: list[tuple[float, bool]]) -> float:
    lowest, right = 1.0, 0
    for count, (certainty, is_right) in enumerate(sorted(searches, reverse=True), 1):
        right += is_right
        if right / count >= _RIGHT_PLACES:
            lowest = certainty
    # Planted moves always have a home. A real stray often has none, so a guess is never enough.
    return round(max(lowest, 0.25), 3)


def _evidence(bundle: Bundle, manifest: Manifest, document: Document) -> Evidence:
    predictor = Predictor(bundle)
    return Evidence(document, predictor.predict(document), predictor, manifest, "high")


def _score(evidence: Evidence, finding: Finding) -> float:
    odds = finding.confidence / max(1 - finding.confidence, 1e-12)
    return evidence.threshold(finding.code, "normal") + math.log(odds)
