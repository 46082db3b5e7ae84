from random import Random

import numpy as np
import pytest
import torch
from tests.training.corpora import write_corpus

from leadr.document import Kind
from leadr.model.bundle import load_bundle
from leadr.model.graph import Graph
from leadr.model.overlaps import WINDOW
from leadr.model.predictor import Predictor
from leadr.summary.intro import intro_scores
from leadr_training.corpus import Corpus
from leadr_training.export import export_heads, load_heads
from leadr_training.fitting import batch_of
from leadr_training.foundation import foundation_for
from leadr_training.heads.drafts import Pool, rows_of
from leadr_training.heads.faults import NO_PLACE, Damage
from leadr_training.heads.graph import OUTPUTS
from leadr_training.heads.network import SCORES
from leadr_training.heads.training import read_batch
from leadr_training.recipe import Recipe


@pytest.fixture(scope="module")
def documents(tmp_path_factory):
    corpus = Corpus(write_corpus(tmp_path_factory.mktemp("corpus"), articles=4))
    return [article.document() for article in corpus.articles("notes", "train")]


def pooled(model, documents):
    bundle = load_bundle(model)
    pool = Pool(bundle.manifest.context_window)
    texts = ([sentence.text for sentence in document.sentences] for document in documents)
    return pool, [
        pool.add(each, bundle.encode(own)) for each, own in zip(documents, texts, strict=True)
    ]


def shipped_heads(model, work):
    return foundation_for(Recipe(work, work, work, base=model), corpus=None)


@pytest.mark.parametrize("model", ["default", "paper"])
def test_onnx_runtime_agrees_with_torch(model, documents, tmp_path):
    foundation = shipped_heads(model, tmp_path)
    with torch.no_grad():
        for weights in foundation.graph.parameters():
            weights *= 1.01
    export_heads(foundation.graph, foundation.context_width, tmp_path)
    load_heads(foundation.graph, tmp_path)
    pool, drafts = pooled(model, documents[:3])
    for draft in (drafts[0][:1], drafts[0][:3], [block for own in drafts for block in own]):
        inputs = pool.inputs(draft)
        with torch.no_grad():
            expected = foundation.graph(*map(torch.from_numpy, inputs.values()))
        found = Graph(tmp_path / "document.onnx")(inputs)
        for name, values in zip(OUTPUTS, expected, strict=True):
            np.testing.assert_allclose(found[name], values, atol=2e-3, err_msg=name)


def test_training_and_the_product_read_a_document_alike(documents, tmp_path):
    graph = shipped_heads("default", tmp_path).graph
    pool, drafts = pooled("default", documents[:2])
    short = drafts[0][:8]
    document = type(documents[0])(
        "",
        "markdown",
        documents[0].paragraphs[:8],
        documents[0].sentences[: len(rows_of(short))],
        (),
    )
    predictor = Predictor(load_bundle("default"))
    predictions, count = predictor.predict(document), len(document.sentences)
    with torch.no_grad():
        # The longer text makes the batch fill out the shorter one, which must change nothing.
        outputs = read_batch(graph, batch_of([pool.inputs(short), pool.inputs(drafts[1])]))
        intro = graph._intro_scores(torch.from_numpy(predictions.position)[None])[0]
    for column, name in enumerate(SCORES):
        scores = outputs.scores[0, :count, column]
        np.testing.assert_allclose(getattr(predictions, name), scores, atol=2e-3, err_msg=name)
    np.testing.assert_allclose(intro, intro_scores(predictions.position), atol=1e-5)

    _, [odds] = predictor.place_odds([5], range(5, 6))
    places = outputs.places[0, 5]
    np.testing.assert_allclose(odds, places[WINDOW - 5 :][:count] - places[-1], atol=2e-2)


def test_labels_say_what_was_planted(documents):
    pool, drafts = pooled("paper", documents)
    original, seen = rows_of(drafts[0]), np.zeros(len(SCORES))
    headings = {block.rows[0] for block in drafts[0] if block.kind is Kind.HEADING}
    for seed in range(80):
        damage = Damage(drafts[0], drafts, pool, Random(seed))
        rows, labels, places = rows_of(damage.draft), damage.labels(), damage.places()
        assert len(set(rows)) == len(rows) == len(labels)
        seen += (labels == 1).sum(axis=0)
        for index, row in enumerate(rows):
            own = dict(zip(SCORES, labels[index], strict=True))
            if row not in original:
                assert own["stray_sentence"] != 0
            if own["stray_sentence"] == 1:
                assert rows[index - 1] != row - 1
            if own["boundary"] == 1:
                assert rows[index - 1] not in headings
            if own["stray_sentence"] == 1 and 0 <= places[index] < NO_PLACE:
                others = rows[:index] + rows[index + 1 :]
                assert others[index + places[index] - WINDOW - 1] == row - 1
    assert seen.all()
    assert rows_of(drafts[0]) == original
