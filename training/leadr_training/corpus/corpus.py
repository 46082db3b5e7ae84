"""A folder of training data, whatever forms it holds."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from leadr.errors import LeadrError
from leadr.words import stable_hash
from leadr.workspace.discovery import discover
from leadr_training.corpus.article import Article
from leadr_training.corpus.documents import document_sets
from leadr_training.corpus.json_lines import json_lines_sets
from leadr_training.corpus.news import news_sets
from leadr_training.corpus.records import SPLITS, Reader, Record, article_of

_DATA_SUFFIXES = {".jsonl", ".xz", ".story", ".csv", ".parquet"}


class Corpus:
    """Named sets, each with the splits train, dev and test. Records are read as they are used."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        if not self.folder.is_dir():
            raise LeadrError(f"{self.folder}: no such folder")
        files = list(_files_below(self.folder))
        sets, news = json_lines_sets(files), news_sets(files)
        if twice := sets.keys() & news.keys():
            raise LeadrError(f"{self.folder}: holds the set {twice.pop()} in two forms; keep one")
        self._readers = sets | news
        self._files = [path for path in files if path.suffix in _DATA_SUFFIXES]
        if not self._readers:
            # The files that `leadr check` would read there.
            self._files = discover(self.folder).files
            self._readers = document_sets(self.folder, self._files)
        if not self._readers:
            raise LeadrError(
                f"{self.folder}: the corpus is empty; it has no NAME.train.jsonl, no .story file, "
                "no CSV or Parquet of `article` and `highlights`, and no document that leadr reads"
            )

    def sets(self) -> list[str]:
        return sorted(self._readers)

    def fingerprint(self) -> str:
        """Changes when a file comes, goes or changes size, so that stale work is not resumed."""
        sizes = [(path.name, path.stat().st_size) for path in self._files if path.exists()]
        return f"{len(sizes)} files, {stable_hash(repr(sizes)):08x}"

    def articles(self, set_name: str, split: str) -> Iterator[Article]:
        """Nothing, if the set lacks that split."""
        return map(article_of, self._reader(set_name, split)(split))

    def records(self, set_name: str, split: str) -> Iterator[dict[str, Any]]:
        """The fields as stored, for benchmarks that have a schema of their own."""
        return (record.fields for record in self._reader(set_name, split)(split))

    def has_summaries(self, set_name: str) -> bool:
        """Whether it is a set to train on whose texts come with a `summary`."""
        record = self._first(set_name)
        return record is not None and "summary" in record.fields

    def is_prose(self, set_name: str) -> bool:
        """Whether it is a set to train on with headings and paragraphs. A benchmark is not."""
        record = self._first(set_name)
        return record is not None and "sections" in record.fields

    def _first(self, set_name: str) -> Record | None:
        return next(self._reader(set_name, "train")("train"), None)

    def _reader(self, set_name: str, split: str) -> Reader:
        if split not in SPLITS:
            raise ValueError(f"no split is called {split!r}")
        if set_name not in self._readers:
            known = ", ".join(self.sets())
            raise LeadrError(f"{self.folder}: has no set called {set_name}, only {known}")
        return self._readers[set_name]


def _files_below(folder: Path) -> Iterator[Path]:
    """In the same order on every file system, as the order decides what training sees first."""
    visited = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        yield from (Path(parent, name) for name in sorted(names) if name[0] != ".")
