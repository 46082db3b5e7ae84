"""Analyses with hand-made predictions, so that a test does not depend on a model's weights."""

from dataclasses import fields

import numpy as np

from leadr.analysis import Analysis
from leadr.parsing import Parser
from leadr.predictions import QUANTILES, Predictions
from leadr.rules.section_break import TopicChange
from leadr.words import content_stems, stable_hash


def parse(source, format="markdown"):
    return Parser().parse(source, format)


def row(document, opening):
    """The index of the first sentence that starts with these words."""
    texts = enumerate(sentence.text for sentence in document.sentences)
    return next(index for index, text in texts if text.startswith(opening))


def block(document, opening):
    return document.paragraph_index(row(document, opening))


def analysis_of(source, format="markdown", key=(), topics=()):
    """Sentences that start as in `key` score high, and a topic starts at each of `topics`.

    A sentence's meaning is its bag of words.
    """
    document = parse(source, format)
    count = len(document.sentences)
    values = {field.name: np.zeros(count, np.float32) for field in fields(Predictions)}
    values["meaning"] = [_bag_of_words(sentence.text) for sentence in document.sentences]
    values["position"] = np.full((count, QUANTILES), 1 / QUANTILES, np.float32)
    values["key"] += [0.9 if each.text.startswith(key) else 0.01 for each in document.sentences]
    changes = tuple(TopicChange(block(document, opening), 2) for opening in topics)
    return Analysis(document, Predictions(**values), (), changes, bundle=None)


def applied(document, edits):
    source = document.source
    for edit in reversed(edits):
        source = source[: edit.span.start] + edit.text + source[edit.span.end :]
    return source


def _bag_of_words(text):
    vector = np.full(512, 1e-3)
    for stem in content_stems(text):
        vector[stable_hash(stem) % len(vector)] += 1
    return (vector / np.linalg.norm(vector)).astype(np.float16)
