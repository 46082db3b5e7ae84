"""`leadr/map` and `leadr/move`: the document as data, and the edit behind a drag in the map."""

import asyncio
from itertools import accumulate

from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from leadr.document import Kind, Span
from leadr.errors import LeadrError
from leadr.findings import Edit
from leadr.lsp.draft import Reading
from leadr.lsp.params import DocumentParams, MoveParams
from leadr.lsp.protocol import Json
from leadr.lsp.reading import draft_of, read
from leadr.lsp.server import Server
from leadr.sections import split_at_topic_changes


async def flow_map(server: Server, params: DocumentParams) -> Json:
    reading = await read(server, params.uri)
    notice = reading.analysis.notice
    head = {"uri": reading.uri, "version": reading.version, "words": reading.document.words}
    if notice:
        empty: Json = {name: [] for name in ("sections", "paragraphs", "sentences", "findings")}
        return head | {"notice": notice} | empty
    return head | {"notice": None} | await asyncio.to_thread(_parts, reading)


async def move(server: Server, params: MoveParams) -> Json:
    reading = await read(server, params.uri)
    from leadr.editing import move_blocks

    if reading.version != params.version:
        raise JsonRpcContentModified("The text has changed since this map was made.")
    start, stop = params.paragraphs
    count = len(reading.document.paragraphs)
    if not (0 <= start < stop <= count and 0 <= params.before <= count):
        raise JsonRpcInvalidParams(f"The document has {count} paragraphs, counted from 0.")
    edits: tuple[Edit, ...] | None = ()
    if not start <= params.before <= stop:
        moved = range(start, stop)
        edits = await asyncio.to_thread(move_blocks, reading.document, moved, params.before)
    if edits is None:
        raise LeadrError("This cannot be moved there without breaking the markup around it.")
    if draft_of(server, params.uri).buffer is not reading.buffer:
        raise JsonRpcContentModified("The text has changed since this map was made.")
    return {
        "uri": reading.uri,
        "version": reading.version,
        "edits": reading.buffer.text_edits(edits),
    }


def _parts(reading: Reading) -> Json:
    document, predictions = reading.document, reading.analysis.predictions
    assert predictions
    place = reading.buffer.plain_range
    # Titles are sentences to the core but not in the map, so the indices differ.
    is_prose = [
        block.kind is not Kind.HEADING for block in document.paragraphs for _ in block.indices
    ]
    index = list(accumulate(is_prose, initial=0))
    positions = predictions.position.astype(float).round(3).tolist()
    keys = predictions.key.astype(float).round(3).tolist()
    key_in = {
        document.paragraph_index(paragraph.key_sentence): index[paragraph.key_sentence]
        for section in reading.outline()
        for paragraph in section.paragraphs
    }

    paragraphs: list[Json] = []
    sentences = []
    for number, block in enumerate(document.paragraphs):
        prose = () if block.kind is Kind.HEADING else block.sentences
        origin = block.span.start
        paragraphs.append(
            {
                "kind": block.kind,
                "range": place(block.span),
                "words": sum(sentence.words for sentence in prose),
                "sentences": (index[block.first], index[block.first] + len(prose)),
                "keySentence": key_in.get(number),
            }
        )
        sentences += [
            {
                "text": sentence.text,
                "range": place(Span(origin + sentence.span.start, origin + sentence.span.end)),
                "position": positions[row],
                "key": keys[row],
            }
            for row, sentence in enumerate(prose, block.first)
        ]
    return {
        "sections": _sections(reading, index),
        "paragraphs": paragraphs,
        "sentences": sentences,
        "findings": _findings(reading, index),
    }


def _sections(reading: Reading, index: list[int]) -> list[Json]:
    outlined = {entry.span.start: entry for entry in reading.outline()}
    sections = []
    for section in split_at_topic_changes(reading.analysis):
        # The outline leaves out an opening that has no prose.
        entry = outlined.get(section.span.start)
        key = entry.key_sentence if entry else None
        sections.append(
            {
                "title": section.title,
                "detected": bool(entry and entry.detected),
                "level": section.level,
                "range": reading.buffer.plain_range(section.span),
                "words": entry.words if entry else 0,
                "paragraphs": (section.paragraphs.start, section.paragraphs.stop),
                "keySentence": None if key is None else index[key],
            }
        )
    return sections


def _findings(reading: Reading, index: list[int]) -> list[Json]:
    place = reading.buffer.plain_range
    return [
        {
            "code": finding.code,
            "message": finding.message,
            "text": finding.text,
            "range": place(finding.span),
            "confidence": round(float(finding.confidence), 3),
            "sentences": (index[finding.subject.start], index[finding.subject.stop]),
            "related": finding.related
            and {"range": place(finding.related.span), "message": finding.related.message},
        }
        for finding in reading.findings
    ]
