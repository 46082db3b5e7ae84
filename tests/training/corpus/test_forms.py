import csv
import json
import lzma
import random

import pyarrow
import pytest
from pyarrow import parquet
from tests.training.corpora import prose, write_corpus, write_records

from leadr.errors import LeadrError
from leadr_training.corpus import SPLITS, Article, Corpus, Part

STORY = (
    "(CNN) -- The ferry sank.\n\nNobody was hurt.\n\n"
    "@highlight\n\nFerry sinks\n\n@highlight\n\nAll safe\n"
)
ROW = {
    "id": "one",
    "article": "(CNN) -- The ferry sank. Nobody was hurt.",
    "highlights": "Ferry sinks .\nAll safe .",
}


def everything(corpus, name):
    return [article for split in SPLITS for article in corpus.articles(name, split)]


def ids_by_split(corpus, name):
    return {split: {article.id for article in corpus.articles(name, split)} for split in SPLITS}


def write_csv(path, rows, encoding="utf-8"):
    with path.open("w", newline="", encoding=encoding) as file:
        writer = csv.DictWriter(file, list(ROW))
        writer.writeheader()
        writer.writerows(rows)


def write_parquet(path, rows):
    path.parent.mkdir(exist_ok=True)
    parquet.write_table(pyarrow.Table.from_pylist(rows), path)


def test_sets_are_found_at_any_depth_and_told_apart(tmp_path):
    write_corpus(tmp_path / "a" / "b")
    benchmark = {"id": "x", "sections": [{"level": 1, "sentences": ["One.", "Two."]}]}
    write_records(tmp_path / "bench.test.jsonl", [benchmark])
    (tmp_path / "README.md").write_text("These are the sets that we train on.")
    corpus = Corpus(tmp_path)
    assert corpus.sets() == ["bench", "cnn", "notes"]
    assert [corpus.has_summaries(name) for name in corpus.sets()] == [False, True, False]
    assert [corpus.is_prose(name) for name in corpus.sets()] == [False, False, True]
    assert everything(corpus, "bench") == [Article("x", None, (Part(None, 1, ("One.", "Two.")),))]
    assert list(corpus.records("bench", "test")) == [benchmark]


def test_compression_a_byte_order_mark_and_blank_lines_change_nothing(tmp_path):
    record = {"id": "x", "text": "Café one.\r\n\r\nTwo\nlines.", "summary": ["Short."]}
    data = f"\ufeff{json.dumps(record, ensure_ascii=False)}\r\n\r\n".encode()
    (tmp_path / "set.validation.jsonl.xz").write_bytes(lzma.compress(data))
    assert list(Corpus(tmp_path).articles("set", "dev")) == [
        Article("x", None, (Part(None, 0, ("Café one.", "Two lines.")),), ("Short.",))
    ]


def test_a_set_with_no_splits_keeps_each_record_in_its_split_as_it_grows(tmp_path):
    records = [prose(random.Random(0), f"text-{number}") for number in range(200)]
    write_records(tmp_path / "set.train.jsonl", records[:100])
    small = ids_by_split(Corpus(tmp_path), "set")
    write_records(tmp_path / "set.train.jsonl", records[::-1])
    large = ids_by_split(Corpus(tmp_path), "set")
    assert all(small[split] < large[split] for split in SPLITS)
    assert sum(map(len, large.values())) == len(set.union(*large.values())) == 200
    assert 140 < len(large["train"]) < 180


@pytest.mark.parametrize("form", ["story", "csv", "excel", "parquet"])
def test_every_form_of_the_news_corpus_reads_alike(tmp_path, form):
    if form == "story":
        (tmp_path / "one.story").write_bytes(STORY.replace("\n", "\r\n").encode())
    elif form == "parquet":
        write_parquet(tmp_path / "news.parquet", [ROW])
    else:
        write_csv(tmp_path / "news.csv", [ROW], "utf-8-sig" if form == "excel" else "utf-8")
    corpus = Corpus(tmp_path)
    [article] = everything(corpus, "cnn")
    sentences = [sentence.text for sentence in article.document().sentences]
    assert sentences == ["The ferry sank.", "Nobody was hurt."]
    assert (article.id, article.summary) == ("one", ("Ferry sinks", "All safe"))


def test_tables_keep_their_named_splits_and_lose_their_copies(tmp_path):
    for version in ("1.0.0", "3.0.0"):
        for name in ("train", "validation", "test"):
            write_parquet(
                tmp_path / version / f"{name}-00000-of-00001.parquet", [ROW | {"id": name}]
            )
    corpus = Corpus(tmp_path)
    assert [article.id for article in everything(corpus, "cnn")] == ["train", "validation", "test"]


def test_documents_become_prose_with_their_headings(tmp_path):
    (tmp_path / "guide.md").write_text(
        "# Guide\n\nWe sail at *dawn* with the\nrest of the crew.\n\n## Knots\n\n"
        "```\ncode()\n```\n\nTie it twice. Then pull on it.\n\n### Bowline\n\nIt will hold.\n"
    )
    (tmp_path / "prices.csv").write_text("item,price\nrope,3\n")
    corpus = Corpus(tmp_path)
    assert corpus.sets() == ["documents"]
    assert corpus.is_prose("documents")
    parts = (
        Part(None, 0, ("We sail at dawn with the rest of the crew.",)),
        Part("Knots", 1, ("Tie it twice. Then pull on it.",)),
        Part("Bowline", 2, ("It will hold.",)),
    )
    assert everything(corpus, "documents") == [Article("guide.md", "Guide", parts)]


@pytest.mark.parametrize("count", [3, 4, 7])
def test_a_small_folder_still_has_every_split(tmp_path, count):
    for number in range(count):
        (tmp_path / f"{number}.md").write_text("We sail at dawn with the rest of the crew.")
    splits = ids_by_split(Corpus(tmp_path), "documents")
    assert all(splits.values())
    assert sum(map(len, splits.values())) == count


def test_an_unreadable_document_is_named_and_passed_over(tmp_path, caplog):
    (tmp_path / "good.md").write_text("We sail at dawn with the rest of the crew.")
    (tmp_path / "photo.md").write_bytes(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)))
    assert [article.id for article in everything(Corpus(tmp_path), "documents")] == ["good.md"]
    assert "photo.md" in caplog.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{'id': 1}", "not JSON"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b"[1]", "must be a JSON object"),
        (b'{"id": "x"}', "needs `sections`, or `text`"),
        (b'{"text": "A.", "summary": "B."}', "`summary` must be a list of strings"),
        (b'{"sections": ["A."]}', "`sections` must be a list of objects"),
        (b'{"sections": [{"paragraphs": "A."}]}', "`paragraphs` must be a list of strings"),
        (b'{"sections": [{"level": "1", "paragraphs": []}]}', "`level` must be a whole number"),
        (b'{"title": 3, "sections": []}', "`title` must be a string"),
    ],
)
def test_a_malformed_record_is_named_with_its_line(tmp_path, line, cause):
    (tmp_path / "set.test.jsonl").write_bytes(b'{"sections": []}\n\n' + line)
    with pytest.raises(LeadrError, match=rf"set\.test\.jsonl:3: .*{cause}"):
        everything(Corpus(tmp_path), "set")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("cnn.test.jsonl", b"\n", r"cnn\.test\.jsonl:1: the file is empty"),
        ("cnn.test.jsonl.xz", lzma.compress(b"{}" * 999)[:40], r"\.xz:1: cannot be read"),
        ("a.story", b"One.\n\nTwo.\n", r"a\.story:3: ends with no @highlight"),
        ("a.csv", b'article,highlights\n"A.\nB.",C\nD\n', r"a\.csv:4: has 1 fields"),
        ("a.csv", b'article,highlights\nA,B\n"C,D\n', r"a\.csv:3: unexpected end"),
        ("a.csv", b"article,highlights\nA,B\ncaf\xe9,D\n", r"a\.csv:3: not UTF-8"),
        ("a.parquet", b"not a table", r"a\.parquet: cannot be read"),
        ("a.png", b"", "the corpus is empty"),
    ],
)
def test_a_damaged_file_is_named(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(LeadrError, match=message):
        everything(Corpus(tmp_path), "cnn")


def test_a_table_row_with_no_text_is_named(tmp_path):
    write_parquet(tmp_path / "a.parquet", [ROW, ROW | {"article": None}])
    with pytest.raises(LeadrError, match=r"a\.parquet: row 2: has no text in `article`"):
        everything(Corpus(tmp_path), "cnn")


def test_a_missing_folder_or_set_is_named(tmp_path):
    with pytest.raises(LeadrError, match="nowhere: no such folder"):
        Corpus(tmp_path / "nowhere")
    with pytest.raises(LeadrError, match="no set called blogs, only cnn, notes"):
        Corpus(write_corpus(tmp_path)).articles("blogs", "train")


def test_two_copies_of_a_set_are_refused_as_their_splits_could_overlap(tmp_path):
    (write_corpus(tmp_path) / "one.story").write_text(STORY)
    with pytest.raises(LeadrError, match="cnn in two forms"):
        Corpus(tmp_path)


def test_prose_that_looks_like_markup_reads_back_unchanged():
    texts = ("1. Use *a* or <b> & [c](d).", "# It costs $5 - or `six`_ish_ $6.", "> So | it goes.")
    document = Article("x", None, (Part(None, 0, texts),)).document()
    read = [
        " ".join(sentence.text for sentence in block.sentences) for block in document.paragraphs
    ]
    assert tuple(read) == texts
