"""The code action menu, through which a client with no plug-in reaches every feature."""

import asyncio

from lsprotocol import types

from leadr.document import Document, Kind, Span
from leadr.lsp import diagnostics, dismissals, fixes, summaries
from leadr.lsp.commands import Command
from leadr.lsp.draft import Reading, touches
from leadr.lsp.params import DocumentParams
from leadr.lsp.reading import draft_of, read, read_at_position
from leadr.lsp.server import Server
from leadr.sections import paragraphs_in, prose_in

KINDS = [types.CodeActionKind.QuickFix, types.CodeActionKind.Refactor]


async def code_actions(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, only = params.text_document.uri, params.context.only or KINDS
    # VS Code asks for `source` actions at each save, and would wait for the analysis.
    if not any(kind in only for kind in KINDS):
        return []
    reading = await read_at_position(server, uri)
    if reading is None:
        return []
    span = reading.buffer.span(params.range)
    actions = []
    if types.CodeActionKind.QuickFix in only and (findings := fixes.findings_at(reading, params)):
        actions += await asyncio.to_thread(fixes.quick_fixes, server, reading, findings)
    if types.CodeActionKind.Refactor in only:
        actions += _refactorings(reading, span)
    # VS Code applies an action's edit without looking at its version.
    draft = server.drafts.get(uri)
    return actions if draft and draft.buffer is reading.buffer else []


async def check(server: Server, params: DocumentParams) -> None:
    reading = await read(server, params.uri)
    await diagnostics.publish_now(server, draft_of(server, params.uri))
    if not reading.findings and not reading.analysis.notice:
        server.tell(f"leadr has no findings in {reading.name}.", types.MessageType.Info)


def _refactorings(reading: Reading, span: Span) -> list[types.CodeAction]:
    actions = []
    if not _is_outside_prose(reading.document, span):
        actions += summaries.summary_actions(reading, span)
        actions.append(Command.SHOW_OUTLINE.action("Show reverse outline", reading))
    if prose_in(reading.document, Span(span.start - 1, span.end + 1)):
        place = reading.buffer.plain_range(span)
        title = "Where else did we say this?"
        actions.append(Command.FIND_REPEATS.action(title, reading, range=place))
    actions += dismissals.undo_actions(reading, span)
    if reading.config.settings.run != "type":
        actions.append(Command.CHECK.action("Check structure now", reading))
    return actions


def _is_outside_prose(document: Document, span: Span) -> bool:
    """In code, a table or front matter. A blank line or a heading belongs to its section."""
    near = paragraphs_in(document, Span(span.start - 1, span.end + 1))
    if near:
        return all(document.paragraphs[index].kind is Kind.OPAQUE for index in near)
    return document.front_matter is not None and touches(document.front_matter, span)
