"""The CNN/Daily Mail corpus in its public forms: `.story` files, CSV and Parquet."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from leadr.errors import LeadrError
from leadr.workspace.files import read_text
from leadr_training.corpus.records import SPLIT_NAMES, Reader, Record, hashed_split

NEWS = "cnn"
_COLUMNS = ("article", "highlights")
_HIGHLIGHT = re.compile(r"^@highlight\s*$", re.MULTILINE)
_LONGEST_FIELD = 10_000_000


def news_sets(files: list[Path]) -> dict[str, Reader]:
    stories = [path for path in files if path.suffix == ".story"]
    tables = [path for path in files if _is_news_table(path)]
    if stories and tables:
        raise LeadrError(f"{stories[0]} and {tables[0]} are two forms of the news set; keep one")
    if stories:
        return {NEWS: partial(_stories, stories)}
    return {NEWS: partial(_table_records, tables)} if tables else {}


def _stories(paths: list[Path], split: str) -> Iterator[Record]:
    # The files are named by a hash, so this order mixes the two newspapers' folders.
    for path in sorted(paths, key=lambda path: path.name):
        if hashed_split(path.stem) == split:
            story = read_text(path)
            text, *highlights = _HIGHLIGHT.split(story)
            if not highlights:
                raise LeadrError(f"{path}:{len(story.splitlines()) or 1}: ends with no @highlight")
            yield Record(f"{path}:1", {"id": path.stem, "text": text, "summary": highlights})


def _is_news_table(path: Path) -> bool:
    """Other tables, such as the data beside a folder's documents, are no part of a corpus."""
    try:
        if path.suffix == ".parquet":
            from pyarrow import parquet

            return set(_COLUMNS) <= set(parquet.read_schema(path).names)
        if path.suffix == ".csv":
            with path.open(encoding="utf-8-sig", errors="replace") as lines:
                return set(_COLUMNS) <= set(re.findall(r"\w+", lines.readline(10_000)))
    except (OSError, ValueError) as error:
        raise LeadrError(f"{path}: cannot be read: {error}") from error
    return False


def _table_records(paths: list[Path], split: str) -> Iterator[Record]:
    named = {path: _named_split(path) for path in paths}
    has_splits = not {"dev", "test"}.isdisjoint(named.values())
    # One download holds three versions of the corpus, which share their ids.
    seen = set()
    for path in paths:
        if has_splits and (named[path] or "train") != split:
            continue
        for place, row in _parquet_rows(path) if path.suffix == ".parquet" else _csv_rows(path):
            record = _news_record(place, row)
            if record.id not in seen and (has_splits or hashed_split(record.id) == split):
                seen.add(record.id)
                yield record


def _named_split(path: Path) -> str | None:
    words = [*re.findall("[a-z]+", path.stem.lower()), path.parent.name]
    return next((SPLIT_NAMES[word] for word in words if word in SPLIT_NAMES), None)


def _news_record(place: str, row: dict[str, Any]) -> Record:
    for column in _COLUMNS:
        if not isinstance(row.get(column), str):
            raise LeadrError(f"{place}: has no text in `{column}`")
    # These forms end each highlight that had no full stop with " .".
    summary = [line.removesuffix(" .") for line in row["highlights"].splitlines()]
    identity = {"id": row["id"]} if row.get("id") else {}
    return Record(place, {**identity, "text": row["article"], "summary": summary})


def _csv_rows(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    csv.field_size_limit(_LONGEST_FIELD)
    # Decoding line by line lets an error name its line.
    with path.open("rb") as lines:
        rows = csv.reader((line.decode("utf-8-sig") for line in lines), strict=True)
        start = 1
        try:
            header = [name.strip() for name in next(rows)]
            start = rows.line_num + 1
            for row in rows:
                if row and len(row) != len(header):
                    raise csv.Error(f"has {len(row)} fields where the header has {len(header)}")
                if row:
                    yield f"{path}:{start}", dict(zip(header, row, strict=True))
                start = rows.line_num + 1
        except csv.Error as error:
            raise LeadrError(f"{path}:{start}: {error}") from error
        except UnicodeDecodeError as error:
            raise LeadrError(f"{path}:{rows.line_num + 1}: not UTF-8") from error


def _parquet_rows(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    from pyarrow import parquet

    number = 0
    try:
        with parquet.ParquetFile(path) as table:
            for batch in table.iter_batches(batch_size=256):
                for row in batch.to_pylist():
                    number += 1
                    yield f"{path}: row {number}", row
    except (OSError, ValueError) as error:
        raise LeadrError(f"{path}: row {number + 1}: cannot be read: {error}") from error
