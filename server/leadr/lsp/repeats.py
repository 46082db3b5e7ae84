"""The search of the workspace for where else a paragraph has been said."""

import asyncio
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from leadr.document import Span
from leadr.errors import LeadrError
from leadr.lsp.buffer import Buffer
from leadr.lsp.draft import Reading, SupersededError
from leadr.lsp.params import RangeParams
from leadr.lsp.preview import literal
from leadr.lsp.progress import ProgressBar
from leadr.lsp.protocol import Json
from leadr.lsp.reading import read
from leadr.lsp.server import Server
from leadr.sections import paragraphs_in, prose_in
from leadr.workspace.files import read_text

if TYPE_CHECKING:
    from leadr.workspace.repeats import Echo

# A line that every page carries would otherwise fill the result.
MOST_ECHOES = 100


async def find_repeats(server: Server, params: RangeParams) -> list[Json]:
    reading = await read(server, params.uri)
    asked = _sentences_at(reading, reading.buffer.span(params.range))
    root = server.settings.folder_of(reading.config.path) or reading.config.root
    if root is None:
        raise LeadrError("Open a folder or save the document, so that leadr has files to search.")
    folders = {
        folder: server.settings.overriding(folder)
        for folder in dict.fromkeys([root, *server.settings.folders.values()])
    }
    opened = {draft.path: draft.buffer.text for draft in server.drafts.values() if draft.path}

    bar = ProgressBar(server.protocol, "leadr: searching the workspace", cancellable=True)
    abandoned = threading.Event()

    def progress(done: int, total: int) -> None:
        if abandoned.is_set():
            raise SupersededError
        bar.report(done, total)

    search = asyncio.ensure_future(
        asyncio.to_thread(_search, reading, asked, folders, opened, progress)
    )
    server.cancellable[bar.token] = search
    try:
        echoes = (await search)[:MOST_ECHOES]
    finally:
        abandoned.set()
        bar.end()
        server.cancellable.pop(bar.token, None)

    if not echoes:
        server.tell("No other document in the workspace says this.", types.MessageType.Info)
        return []
    await server.show_preview(_page(asked, echoes, root))
    return await asyncio.to_thread(_locations, echoes, opened, server.position_encoding)


def cancel(server: Server, params: types.WorkDoneProgressCancelParams) -> None:
    if search := server.cancellable.get(params.token):
        search.cancel()


def _sentences_at(reading: Reading, span: Span) -> list[str]:
    """Those of the selection, or of the whole paragraph at a cursor."""
    document = reading.document
    if span.start == span.end and (
        near := paragraphs_in(document, Span(span.start - 1, span.end + 1))
    ):
        span = document.paragraphs[near[0]].span
    if rows := prose_in(document, span):
        return [document.sentences[row].text for row in rows]
    raise LeadrError("Put the cursor in a paragraph first.")


def _search(
    reading: Reading,
    asked: list[str],
    folders: dict[Path, object],
    opened: dict[Path, str],
    progress: Callable[[int, int], None],
) -> "list[Echo]":
    from leadr.workspace.discovery import discover
    from leadr.workspace.repeats import said_elsewhere

    files = dict.fromkeys(
        file
        for folder, settings in folders.items()
        for file in discover(folder, settings, folder, lambda: progress(0, 1)).files
        if file != reading.config.path
    )
    return said_elsewhere(asked, list(files), reading.analysis.bundle, progress, opened)


def _page(asked: list[str], echoes: "list[Echo]", root: Path) -> str:
    lines = ["# Where else we said this"]
    if any(echo.passage.differences for echo in echoes):
        lines += ["", "Names and numbers in bold disagree."]
    for index in dict.fromkeys(echo.asked for echo in echoes):
        own = [echo for echo in echoes if echo.asked == index]
        lines += ["", f"> {_marked(asked[index], own[0].asked_differences)}", ""]
        for passage in (echo.passage for echo in own):
            file = Path(passage.path)
            name = os.path.relpath(file, root) if file.is_relative_to(root) else passage.path
            lines.append(f"- {_marked(passage.text, passage.differences)}")
            lines.append(f"  [{literal(name)}:{passage.line}]({file.as_uri()}#L{passage.line})")
    return "\n".join(lines) + "\n"


def _marked(text: str, differences: tuple[Span, ...]) -> str:
    parts, done = [], 0
    for start, end in differences:
        parts += [literal(text[done:start]), f"**{literal(text[start:end])}**"]
        done = end
    return "".join(parts) + literal(text[done:])


def _locations(echoes: "list[Echo]", opened: dict[Path, str], encoding: str) -> list[Json]:
    paths = {Path(echo.passage.path) for echo in echoes}
    buffers = {path: Buffer(opened.get(path) or read_text(path), encoding) for path in paths}
    return [
        {"uri": path.as_uri(), "range": buffers[path].range(passage.span), "text": passage.text}
        for passage in (echo.passage for echo in echoes)
        for path in [Path(passage.path)]
    ]
