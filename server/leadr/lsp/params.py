"""The parameters of leadr's own requests and commands. docs/protocol.md describes them."""

from typing import Literal

import attrs
from attrs.validators import ge, instance_of, optional
from lsprotocol import types

from leadr.findings import Code
from leadr.report import Method

Scope = Literal["section", "selection", "document"]


@attrs.frozen
class DocumentParams:
    uri: str


@attrs.frozen
class RangeParams(DocumentParams):
    range: types.Range


@attrs.frozen
class RuleParams(DocumentParams):
    code: Code


@attrs.frozen
class FindingParams(RuleParams):
    """By content and not by place, so that it still means the same finding after an edit."""

    text: str


@attrs.frozen
class UndoParams(DocumentParams):
    code: Code | None = None
    text: str | None = None


@attrs.frozen
class SummaryParams(DocumentParams):
    scope: Scope | None = None
    range: types.Range | None = None
    method: Method | None = None
    sentences: int | None = attrs.field(default=None, validator=optional([instance_of(int), ge(1)]))


@attrs.frozen
class MoveParams(DocumentParams):
    version: int
    paragraphs: tuple[int, int]
    before: int
