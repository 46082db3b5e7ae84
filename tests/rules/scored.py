"""Runs the rules on hand-made scores, so that their logic is tested apart from any weights."""

from dataclasses import replace
from itertools import chain
from types import SimpleNamespace

import numpy as np
from tests.handmade import analysis_of, applied, row

from leadr.findings import CODES
from leadr.model.lexicon import Lexicon
from leadr.model.overlaps import familiar_share
from leadr.rules import find_all, fixes_for
from leadr.rules.evidence import Evidence

SCORES = ("boundary", "level", "stray_sentence", "stray_paragraph", "buried", "abrupt")
MANIFEST = SimpleNamespace(
    thresholds={code: {"low": 4, "normal": 2, "high": 1} for code in CODES},
    placement={"sentence": 0.5, "paragraph": 0.5},
    unrelated=0.1,
    paragraph_doubt=0,
)


class Search:
    """Knows of one good place, the gap after `home`, or of none."""

    bundle = SimpleNamespace(rarity=lambda stem: 12 if stem.startswith("z") else 5)

    def __init__(self, document, predictions, home):
        self.meanings = predictions.meanings
        self.terms = [Lexicon([]).terms(sentence.text) for sentence in document.sentences]
        self.count, self.home = len(self.terms), home

    def familiarity(self, rows, *others):
        sides = (rows, chain(*others))
        return familiar_share(*([self.terms[index] for index in each] for each in sides))

    def kinship(self, rows, *others):
        near = [*chain(*others)]
        return float((self.meanings(near) @ self.meanings(rows).T).max()) if near else 1

    def place_odds(self, movers, lifted):
        around = [index for index in range(self.count) if index not in lifted]
        odds = np.full((len(movers), len(around) + 1), -9, np.float32)
        if self.home is not None:
            odds[:, around.index(self.home) + 1] = 5
        return around, odds


def check(source, home=None, opener=None, echo=None, sensitivity="normal", **scores):
    """Each of `scores` maps a sentence's opening words to its log-odds. All others are low.

    `opener` is a sentence that sounds like a start, and `echo` is (later, earlier, cosine).
    """
    analysis = analysis_of(source)
    document, count = analysis.document, len(analysis.document.sentences)
    columns = {name: np.full(count, -9, np.float32) for name in SCORES}
    for name, values in scores.items():
        for opening, value in values.items():
            columns[name][row(document, opening)] = value
    predictions = replace(analysis.predictions, **columns)
    if opener:
        predictions.position[row(document, opener), 0] = 0.8
    if echo:
        later, earlier = row(document, echo[0]), row(document, echo[1])
        predictions.echo[later], predictions.echo_distance[later] = echo[2], later - earlier
    search = Search(document, predictions, home and row(document, home))
    return document, find_all(Evidence(document, predictions, search, MANIFEST, sensitivity))


def messages(source, **options):
    return [finding.message for finding in check(source, **options)[1]]


def fixed(source, **options):
    """The source after the one fix of its one finding."""
    document, [finding] = check(source, **options)
    [fix] = fixes_for(document, finding, lambda stem: 8)
    return applied(document, fix.edits)
