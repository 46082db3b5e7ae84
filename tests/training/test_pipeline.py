"""Tiny runs of `leadr-train`, from a corpus folder to a bundle that the product uses."""

import json
import random
from functools import partial

import pytest
from click.testing import CliRunner
from tests.training.corpora import MIDDLES, TOPICS, VERBS, prose, write_corpus
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

import leadr
from leadr.model.bundle import load_bundle
from leadr_training import paper
from leadr_training.cli import main
from leadr_training.corpus import Corpus
from leadr_training.corpus.records import Record, article_of
from leadr_training.heads import training


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def train(corpus, output, *options):
    result = run("train", corpus, output, "--threads", 1, *options)
    assert result.exit_code == 0, result.output + repr(result.exception)
    return result


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus"))


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """An untrained BERT, small enough to need no download."""
    folder = tmp_path_factory.mktemp("encoder")
    words = dict.fromkeys(" ".join([*TOPICS.values(), *VERBS, *MIDDLES]).split())
    vocabulary = {word: number for number, word in enumerate(["[UNK]", "[CLS]", "[SEP]", *words])}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.save(str(folder / "tokenizer.json"))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    sizes = {"hidden_size": 24, "intermediate_size": 24, "num_hidden_layers": 3}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def bundle(corpus, encoder, tmp_path_factory):
    output = tmp_path_factory.mktemp("trained") / "tiny"
    train(corpus, output, "--encoder", encoder, "--epochs", 2)
    return output


def test_a_corpus_becomes_a_bundle_that_keeps_to_its_budget(corpus, bundle):
    manifest = load_bundle(str(bundle)).manifest
    assert manifest.training["sets"].keys() == {"cnn", "notes"}
    assert "| notes | 12 |" in (bundle / "README.md").read_text(encoding="utf-8")
    assert str(bundle.parent.parent) not in manifest.to_json()
    for article in Corpus(corpus).articles("notes", "dev"):
        report = leadr.analyze(article.markdown(), model=str(bundle))
        assert len(report.sentences) > 30
        assert [each for each in report.findings if each.code != "repetition"] == []


def test_an_interrupted_run_leaves_no_bundle_and_resumes_to_the_same_one(
    corpus, encoder, bundle, tmp_path, monkeypatch
):
    output, options = tmp_path / "tiny", ("--encoder", encoder, "--epochs", 2)
    read_batch = training.read_batch

    def stop_in_second_epoch(*arguments):
        if (tmp_path / "tiny.work/context.pt").exists():
            raise KeyboardInterrupt
        return read_batch(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(training, "read_batch", stop_in_second_epoch)
        assert run("train", corpus, output, "--threads", 1, *options).exit_code != 0
    assert not output.exists()
    log = train(corpus, output, *options).output
    assert "context head, epoch 2" in log
    assert "position head" not in log
    assert "context head, epoch 1" not in log
    assert contents(output) == contents(bundle)


def test_the_paper_architecture_trains(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(paper, "PaperOptions", lambda stories: paper.TINY)
    train(corpus, tmp_path / "small", "--architecture", "paper", "--epochs", 1)
    assert load_bundle(str(tmp_path / "small")).manifest.reach is None
    text = next(Corpus(corpus).articles("notes", "test")).markdown()
    assert len(leadr.summarize(text, model=str(tmp_path / "small"), sentences=2).sentences) == 2


def test_a_folder_of_markdown_adapts_a_bundle_and_keeps_its_key_head(bundle, tmp_path):
    chance, folder = random.Random(5), tmp_path / "docs"
    folder.mkdir()
    for number in range(30):
        text = article_of(Record("generated", prose(chance, "id"))).markdown()
        (folder / f"{number}.md").write_text(text, encoding="utf-8")
    tables = train(folder, tmp_path / "own", "--from", bundle, "--epochs", 1).stdout
    assert (
        tables.count("on the held-out files") == tables.count("Moved sentence caught, `high`") == 2
    )
    assert contents(tmp_path / "own")["sentence.onnx"] == contents(bundle)["sentence.onnx"]
    analyze = partial(leadr.analyze, text)
    old, new = (analyze(model=str(at)).sentences for at in (bundle, tmp_path / "own"))
    assert [each.key for each in old] == [each.key for each in new]
    assert [each.position for each in old] != [each.position for each in new]


def test_evaluate_prints_a_table(corpus, bundle, tmp_path):
    result = run("evaluate", corpus, "--model", bundle, "--work", tmp_path)
    measures = [line.split(" | ")[0].removeprefix("| ") for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert {
        "Findings per 1,000 words: `section-break`, `normal`",
        "Foreign sentence caught, `normal`, %",
        "Headings found again, F1, `normal`",
        "One word edited: far findings unchanged, %",
        "Five joined articles: ROUGE-2",
    } <= set(measures)


def test_a_folder_that_is_not_a_bundle_is_not_overwritten(corpus, tmp_path):
    (tmp_path / "thesis.md").write_text("Mine.")
    result = run("train", corpus, tmp_path)
    assert (result.exit_code, contents(tmp_path)) == (2, {"thesis.md": b"Mine."})
    assert "exists and is not a bundle" in result.output


def test_a_malformed_record_is_named_with_its_line(encoder, tmp_path):
    corpus = write_corpus(tmp_path / "corpus", stories=4, articles=4)
    with (corpus / "notes.train.jsonl").open("a") as file:
        file.write(json.dumps({"id": "x", "sections": 3}) + "\n")
    result = run("train", corpus, tmp_path / "out", "--encoder", encoder)
    assert result.exit_code == 2
    assert "notes.train.jsonl:5" in result.output
