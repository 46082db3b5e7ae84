"""The reverse outline, as document symbols and as a page."""

import asyncio
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lsprotocol import types

from leadr.document import Span
from leadr.errors import LeadrError
from leadr.lsp.draft import Reading
from leadr.lsp.params import DocumentParams
from leadr.lsp.preview import LineLinks, literal
from leadr.lsp.protocol import Json
from leadr.lsp.reading import read, read_quietly
from leadr.lsp.server import Server

if TYPE_CHECKING:
    from leadr.outline import OutlineSection


async def document_symbols(server: Server, params: types.DocumentSymbolParams) -> list[Json]:
    draft = server.drafts.get(params.text_document.uri)
    if draft is None or not server.config(draft).settings.document_symbols:
        return []
    reading = await read_quietly(server, draft.uri)
    if reading is None:
        return []
    symbols = await asyncio.to_thread(_symbols, reading)
    if server.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return symbols
    return list(_flattened(symbols, reading.uri, None))


async def show_outline(server: Server, params: DocumentParams) -> None:
    reading = await read(server, params.uri)
    if not reading.document.words:
        raise LeadrError("There is no prose to outline.")
    await server.show_preview(await asyncio.to_thread(_page, reading))


def _symbols(reading: Reading) -> list[Json]:
    def symbol(name: str, words: int, kind: types.SymbolKind, span: Span, focus: Span) -> Json:
        return {
            "name": name,
            "detail": _count(words),
            "kind": kind.value,
            "range": reading.buffer.plain_range(span),
            "selectionRange": reading.buffer.plain_range(focus),
        }

    top: list[Json] = []
    enclosing: list[tuple[Span, list[Json]]] = []
    for section in reading.outline():
        kind = types.SymbolKind.Event if section.detected else types.SymbolKind.Namespace
        entry = symbol(_title(section), section.total_words, kind, section.span, section.opening)
        entry["children"] = [
            symbol(
                reading.document.sentences[paragraph.key_sentence].text,
                paragraph.words,
                types.SymbolKind.String,
                paragraph.span,
                reading.document.span_of(paragraph.key_sentence),
            )
            for paragraph in section.paragraphs
        ]
        while enclosing and enclosing[-1][0].end < section.span.end:
            enclosing.pop()
        (enclosing[-1][1] if enclosing else top).append(entry)
        enclosing.append((section.span, entry["children"]))
    return top


def _flattened(symbols: list[Json], uri: str, container: str | None) -> Iterator[Json]:
    for symbol in symbols:
        location = {"uri": uri, "range": symbol["range"]}
        flat = {"name": symbol["name"], "kind": symbol["kind"], "location": location}
        yield flat | {"containerName": container} if container else flat
        yield from _flattened(symbol.get("children", []), uri, symbol["name"])


def _page(reading: Reading) -> str:
    links = LineLinks(reading.uri, reading.buffer)
    lines = [f"# Reverse outline of {literal(reading.name)}", "", _count(reading.document.words)]
    for section in reading.outline():
        marker = "#" * min(max(section.level, 1) + 1, 6)
        facts = f"{links.to(section.opening.start)}, {_count(section.total_words)}"
        lines += ["", f"{marker} {literal(_title(section))} ({facts})"]
        lines += [""] * bool(section.paragraphs)
        for paragraph in section.paragraphs:
            sentence = literal(reading.document.sentences[paragraph.key_sentence].text)
            facts = f"{links.to(paragraph.span.start)}, {_count(paragraph.words)}"
            lines.append(f"- {sentence} ({facts})")
    return "\n".join([*lines, "", links.targets()])


def _title(section: "OutlineSection") -> str:
    if section.title is None:
        return "New topic, with no heading" if section.detected else "Opening"
    # VS Code drops the whole outline if one name is blank.
    return section.title.strip() or "Untitled"


def _count(words: int) -> str:
    return "1 word" if words == 1 else f"{words:,} words"
