"""A record as any corpus form yields it, and its checked conversion to an article."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from leadr.errors import LeadrError
from leadr.words import stable_hash
from leadr_training.corpus.article import Article, Part
from leadr_training.corpus.datelines import without_credits

SPLITS = ("train", "dev", "test")
SPLIT_NAMES = {
    "train": "train",
    "dev": "dev",
    "val": "dev",
    "valid": "dev",
    "validation": "dev",
    "test": "test",
}
_BLANK_LINE = re.compile(r"\n\s*\n")


class Record(NamedTuple):
    # The file and line, for error messages.
    place: str
    fields: dict[str, Any]

    @property
    def id(self) -> str:
        """Without an id the content stands in, so that a moved file keeps its split."""
        if "id" in self.fields:
            return str(self.fields["id"])
        return str(stable_hash(repr(self.fields)))


# The records of one split.
Reader = Callable[[str], Iterator[Record]]


def hashed_split(key: str) -> str:
    """80% train, 10% dev and 10% test. Adding records never moves one to another split."""
    return {0: "test", 1: "dev"}.get(stable_hash(key) % 10, "train")


def article_of(record: Record) -> Article:
    fields = record.fields
    if "sections" in fields:
        sections = _list_of(dict, fields, "sections", record.place)
        parts = tuple(_part(section, record.place) for section in sections)
        return Article(record.id, _optional_text(fields, "title", record.place), parts)
    if not isinstance(fields.get("text"), str):
        raise LeadrError(f"{record.place}: a record needs `sections`, or `text` and `summary`")
    paragraphs = _tidy(_BLANK_LINE.split(without_credits(fields["text"])))
    summary = _tidy(_list_of(str, fields, "summary", record.place))
    return Article(record.id, None, (Part(None, 0, paragraphs),), summary)


def _part(section: dict[str, Any], place: str) -> Part:
    heading = _optional_text(section, "heading", place)
    level = section.get("level", 1 if heading else 0)
    if type(level) is not int or level < 0:
        raise LeadrError(f"{place}: `level` must be a whole number, 0 or more")
    key = "sentences" if "sentences" in section else "paragraphs"
    return Part(heading, level, _tidy(_list_of(str, section, key, place)))


def _optional_text(fields: dict[str, Any], key: str, place: str) -> str | None:
    value = fields.get(key)
    if value is not None and not isinstance(value, str):
        raise LeadrError(f"{place}: `{key}` must be a string")
    return (value or "").strip() or None


def _list_of(kind: type, fields: dict[str, Any], key: str, place: str) -> list[Any]:
    value = fields.get(key)
    if not isinstance(value, list) or not all(isinstance(item, kind) for item in value):
        items = "strings" if kind is str else "objects"
        raise LeadrError(f"{place}: `{key}` must be a list of {items}")
    return value


def _tidy(texts: list[str]) -> tuple[str, ...]:
    return tuple(" ".join(words) for text in texts if (words := text.split()))
