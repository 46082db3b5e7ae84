import shutil
from dataclasses import replace

import fasttext
import numpy as np
import pytest
import torch
from tests.training.corpora import write_corpus

from leadr.errors import LeadrError
from leadr.model.fasttext import Fasttext, Vocabulary
from leadr.model.graph import Graph
from leadr_training import paper
from leadr_training.corpus import Corpus
from leadr_training.onnx_export import export_graph
from leadr_training.paper.key import balanced_batches, key_logits, key_threshold
from leadr_training.paper.stories import padded_ids, passages_in
from leadr_training.paper.vectors import read_vectors


@pytest.fixture(scope="module")
def models(run):
    return paper.train(run.corpus, run.work, options=run.options)


def encode(models, texts):
    featurizer, graph = Fasttext(models.folder), Graph(models.folder / "sentence.onnx")
    outputs = [graph(featurizer(text)) for text in texts]
    assert list(outputs[0]) == ["features", "meaning", "context"]
    return [torch.tensor(np.array([row[name] for row in outputs])) for name in outputs[0]]


def document_inputs(models, texts):
    features, _, context = encode(models, texts)
    context = context.mean(0).expand(len(texts), -1).contiguous()
    return {"features": features, "context": context, "layout": torch.zeros(len(texts), 2)}


@torch.no_grad()
def test_the_product_sees_what_training_saw(run, models):
    """One sentence at a time through ONNX Runtime, against padded batches of stored ids."""
    stories, passages = run.stories("test"), list(passages_in(run.sentences, "test"))
    rows, inputs = stories.rows_of(1), document_inputs(models, passages[1].sentences)
    context = torch.tensor(stories.context[stories.story_of(rows)])
    position = run.position()(stories.words.padded(rows), context)
    key = key_logits(run.key(), stories, len(stories))[rows]
    np.testing.assert_allclose(models.position(**inputs), position, atol=1e-3)
    np.testing.assert_allclose(models.key(**inputs), key, atol=1e-3)


@pytest.mark.parametrize("name", ["position", "key"])
@torch.no_grad()
def test_onnx_runtime_agrees_with_torch_on_documents_of_any_length(run, models, tmp_path, name):
    network = {"position": paper.PositionNetwork, "key": paper.KeyNetwork}[name]().eval()
    network.load_state_dict(getattr(models, name).state_dict())
    sentences = next(passages_in(run.sentences, "test")).sentences
    export_graph(network, document_inputs(models, sentences[:9]), ["logits"], tmp_path / "a.onnx")
    for count in (1, 2, 15):
        inputs = document_inputs(models, sentences[:count])
        [logits] = Graph(tmp_path / "a.onnx")({k: v.numpy() for k, v in inputs.items()}).values()
        assert logits.shape == {"position": (count, 11), "key": (count,)}[name]
        np.testing.assert_allclose(logits, getattr(models, name)(**inputs), atol=1e-3)


def test_any_sentence_has_finite_features_and_unit_vectors(run, models):
    texts = ["", "Zzyzx", "Ferry", "The ferry moved the anchor.", "ferry " * 5000]
    features, meaning, context = encode(models, texts)
    assert (features.shape, context.shape) == ((5, 834), (5, 75))
    assert features.half().isfinite().all()
    words, phrases = padded_ids(run.featurizer, texts)
    np.testing.assert_allclose(meaning, run.table.meaning(words), atol=1e-4)
    np.testing.assert_allclose(features[:, :75], run.table.topic(phrases), atol=1e-4)
    for vectors in (meaning, features[:, :75]):
        np.testing.assert_allclose(vectors.norm(dim=1), 1, atol=1e-4)


@torch.no_grad()
def test_the_models_learn_where_sentences_stand_and_which_are_key(run, models):
    for story in passages_in(run.sentences, "test"):
        inputs = document_inputs(models, story.sentences)
        quantiles = models.position(**inputs).argmax(1)
        assert (quantiles[0], quantiles[-1]) == (0, 10)
        assert story.sentences[models.key(**inputs).argmax()] in story.reference


def test_frequent_collocations_become_phrases(run):
    assert "new_york" in run.featurizer.vocabulary.rows
    assert "ferry_moved" not in run.featurizer.vocabulary.rows


def test_batches_pair_each_key_sentence_with_another_nearby(run):
    stories = run.stories("train")
    threshold = key_threshold(stories)
    is_key = stories.likeness >= threshold
    assert is_key.mean() == pytest.approx(0.108, abs=0.01)
    batches = list(balanced_batches(stories, threshold, np.random.default_rng(0)))
    keys, others = np.concatenate([batch.reshape(2, -1) for batch in batches], axis=1)
    assert len(batches[0]) == 64
    assert sorted(keys) == np.flatnonzero(is_key).tolist()
    assert not is_key[others].any()
    assert (stories.story_of(keys) == stories.story_of(others)).all()
    assert abs(keys - others).max() <= 10


def test_a_seed_decides_the_files_even_if_the_run_is_resumed(corpus, tmp_path):
    def trained(name, seed):
        models = paper.train(corpus, tmp_path / name, seed, options=paper.TINY)
        weights = [*models.position.parameters(), *models.key.parameters()]
        files = [path.read_bytes() for path in sorted(models.folder.iterdir())]
        return files + [weight.detach().numpy().tobytes() for weight in weights]

    first = trained("first", 0)
    assert trained("second", 0) == first
    assert trained("other", 1) != first
    shutil.rmtree(tmp_path / "second" / "encoder")
    (tmp_path / "second" / "key").rename(tmp_path / "second" / "key.partial")
    assert trained("second", 0) == first


def test_work_on_another_corpus_is_not_resumed(run, tmp_path):
    with pytest.raises(LeadrError, match="holds a run with corpus"):
        paper.train(Corpus(write_corpus(tmp_path, stories=8)), run.work, options=run.options)


def test_a_corpus_without_news_is_refused(tmp_path):
    (tmp_path / "notes.md").write_text("We sail at dawn with the rest of the crew.")
    with pytest.raises(LeadrError, match="news stories with highlights"):
        paper.train(Corpus(tmp_path), tmp_path / "work")


def test_more_entries_than_an_id_can_name_are_refused():
    with pytest.raises(ValueError, match="65,534"):
        replace(paper.TINY, words=70_000)


VOCABULARY = Vocabulary(["new", "york", "tide", "new_york"], [1.0] * 4)


def test_published_vectors_are_matched_whatever_their_case(tmp_path):
    (tmp_path / "a.vec").write_bytes(b"4 2\r\nYork 1 2 \r\nnew 3 0\r\nyork 9 9\r\nother 5 5\r\n")
    assert read_vectors(tmp_path / "a.vec", VOCABULARY).tolist() == [[3, 0], [1, 2], [0, 0], [2, 1]]


def test_a_binary_model_trains_the_encoder_in_place_of_our_own_vectors(corpus, tmp_path):
    (tmp_path / "text").write_text("the ferry moved the anchor near the dock\n" * 50)
    model = fasttext.train_unsupervised(
        str(tmp_path / "text"), dim=100, bucket=100, thread=1, verbose=0
    )
    model.save_model(str(tmp_path / "a.bin"))
    models = paper.train(corpus, tmp_path / "work", vectors=tmp_path / "a.bin", options=paper.TINY)
    _, _, (ferry, oven) = encode(models, ["ferry", "oven"])
    assert ferry.any()
    assert not oven.any()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.vec", b"new 1 2\n", r"a\.vec:1: expected the number of words"),
        ("a.vec", b"2 2\nnew 1 2\nyork 1\n", r"a\.vec:3: expected a word and 2 numbers"),
        ("a.vec", b"1 2\nnew 1 nan\n", r"a\.vec:2: expected a word and 2 numbers"),
        ("a.vec", b"1 2\nneu 1 2\n", "no vectors for the words of this corpus"),
        ("a.bin", b"not a model", "not a fastText model"),
    ],
)
def test_bad_vectors_are_named(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(LeadrError, match=message):
        read_vectors(tmp_path / name, VOCABULARY)
