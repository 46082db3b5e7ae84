"""Documents being opened, changed, saved and closed."""

from pathlib import Path, PurePosixPath

from lsprotocol import types
from pygls.uris import urlparse

from leadr.formats import Format, format_for_language_id, format_for_path
from leadr.lsp import diagnostics
from leadr.lsp.buffer import Buffer
from leadr.lsp.draft import Draft
from leadr.lsp.preview import is_preview
from leadr.lsp.progress import ProgressBar
from leadr.lsp.server import Server, path_of

# Where writers write. Other schemes are mostly views of history, diffs and output (`git:`).
SCHEMES = {"file", "untitled", "buffer", "inmemory", "scp", "sftp", "ssh"}
SCHEMES |= {"vscode-remote", "vscode-vfs", "vscode-notebook-cell"}

# Editors fall back on these for the formats that they do not know, so an extension may know better.
GENERALITY = {"text": 2, "markdown": 1}


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    opened = params.text_document
    if earlier := server.drafts.pop(opened.uri, None):
        earlier.close()
    scheme, _, location, *_ = urlparse(opened.uri)
    name = PurePosixPath(location).name or "This document"
    path, format = path_of(opened.uri), _format_of(opened.language_id, name)
    if format is None or scheme not in SCHEMES or (path and is_preview(path)):
        server.ignored.add(opened.uri)
        return
    server.ignored.discard(opened.uri)
    buffer = Buffer(opened.text, server.position_encoding)
    progress = ProgressBar(server.protocol, f"leadr: reading {name}")
    draft = Draft(opened.uri, name, path, format, opened.version, buffer, progress)
    server.drafts[opened.uri] = draft
    diagnostics.refresh_draft(server, draft)


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    draft = server.drafts.get(params.text_document.uri)
    if draft is None:
        return
    buffer = draft.buffer
    for change in params.content_changes:
        buffer = buffer.changed(change)
    draft.update(params.text_document.version, buffer)
    settings = server.config(draft).settings
    if settings.run == "type" and server.settings.known.is_set():
        diagnostics.schedule(server, draft, settings.debounce_ms / 1000)


def did_save(server: Server, params: types.DidSaveTextDocumentParams) -> None:
    # In a client that cannot watch files, a save is our best chance to notice a change to them.
    diagnostics.refresh(server)
    draft = server.drafts.get(params.text_document.uri)
    if draft and server.settings.known.is_set() and server.config(draft).settings.run == "save":
        diagnostics.schedule(server, draft)


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.ignored.discard(params.text_document.uri)
    if draft := server.drafts.pop(params.text_document.uri, None):
        draft.close()
        diagnostics.clear(server, draft.uri)


def _format_of(language_id: str, name: str) -> Format | None:
    found = filter(None, (format_for_language_id(language_id), format_for_path(Path(name))))
    return min(found, key=lambda format: GENERALITY.get(format.name, 0), default=None)
