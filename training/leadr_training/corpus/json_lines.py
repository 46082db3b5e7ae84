"""Sets stored as `NAME.SPLIT.jsonl`, plain or compressed with xz."""

import json
import lzma
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from leadr.errors import LeadrError
from leadr_training.corpus.records import SPLIT_NAMES, Reader, Record, hashed_split

_NAME = re.compile(rf"(.+)\.({'|'.join(SPLIT_NAMES)})\.jsonl(?:\.xz)?")


def json_lines_sets(files: list[Path]) -> dict[str, Reader]:
    sets: dict[str, dict[str, Path]] = defaultdict(dict)
    for path in files:
        if match := _NAME.fullmatch(path.name):
            other = sets[match[1]].setdefault(SPLIT_NAMES[match[2]], path)
            if other != path:
                raise LeadrError(f"{other} and {path} hold the same split of one set; keep one")
    return {name: partial(_split_records, paths) for name, paths in sets.items()}


def _split_records(paths: dict[str, Path], split: str) -> Iterator[Record]:
    if paths.keys() == {"train"}:
        yield from (item for item in _records(paths["train"]) if hashed_split(item.id) == split)
    elif split in paths:
        yield from _records(paths[split])


def _records(path: Path) -> Iterator[Record]:
    number, empty = 0, True
    try:
        with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    empty = False
                    yield _record(line, f"{path}:{number}")
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise LeadrError(f"{path}:{number + 1}: cannot be read: {error}") from error
    if empty:
        raise LeadrError(f"{path}:1: the file is empty")


def _record(line: bytes, place: str) -> Record:
    try:
        fields = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise LeadrError(f"{place}: not UTF-8") from error
    except json.JSONDecodeError as error:
        raise LeadrError(f"{place}: not JSON: {error.msg} (column {error.colno})") from error
    if not isinstance(fields, dict):
        raise LeadrError(f"{place}: a record must be a JSON object")
    return Record(place, fields)
