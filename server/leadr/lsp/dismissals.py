"""Silencing a finding or a rule, and undoing that. The files are shared, so writing may wait."""

import asyncio
from itertools import compress

from lsprotocol import types

from leadr.document import Span
from leadr.findings import Finding
from leadr.lsp import diagnostics
from leadr.lsp.commands import Command
from leadr.lsp.draft import Reading
from leadr.lsp.fixes import is_on
from leadr.lsp.params import FindingParams, RuleParams, UndoParams
from leadr.lsp.reading import draft_of, read
from leadr.lsp.server import Server


def undo_actions(reading: Reading, span: Span) -> list[types.CodeAction]:
    dismissed = _dismissed(reading)
    here = [finding for finding in dismissed if is_on(reading, finding, span)]
    actions = [
        Command.UNDO_DISMISSALS.action(
            "Undo the dismissal here", reading, code=finding.code, text=finding.text
        )
        for finding in here[:1]
    ]
    if len(dismissed) > len(actions):
        title = "Undo all dismissals in this document"
        actions.append(Command.UNDO_DISMISSALS.action(title, reading))
    return actions


async def dismiss(server: Server, params: FindingParams) -> None:
    config = server.config(draft_of(server, params.uri))
    await asyncio.to_thread(config.dismiss, params.code, params.text)
    await _republish(server, params.uri)


async def undo_dismissals(server: Server, params: UndoParams) -> None:
    reading = await read(server, params.uri)
    config = reading.config
    if params.code and params.text:
        await asyncio.to_thread(config.restore, params.code, params.text)
    else:
        store = config.dismissals
        own_path = store.entry(config.path, "", "").path
        # Some that hide its findings are filed under a name that it had before.
        entries = [entry for entry in store.read() if entry.path == own_path]
        entries += [entry for hiding in config.hiding(_dismissed(reading)) for entry in hiding]
        await asyncio.to_thread(store.remove, entries)
    await _republish(server, params.uri)


async def turn_rule_off(server: Server, params: RuleParams) -> None:
    draft = draft_of(server, params.uri)
    file = await asyncio.to_thread(server.config(draft).turn_off, params.code)
    if server.config(draft).settings.is_on(params.code):
        server.tell(
            f"{params.code} is off in {file}, but an override or the editor's settings turn it on."
        )
    else:
        server.tell(f"{params.code} is now off in {file}.", types.MessageType.Info)
    await _republish(server, params.uri)


def _dismissed(reading: Reading) -> list[Finding]:
    config = reading.config
    findings = [one for one in reading.analysis.findings if config.settings.is_on(one.code)]
    return list(compress(findings, config.hiding(findings)))


async def _republish(server: Server, uri: str) -> None:
    """The writer has acted on this document, so it shows the effect whatever `run` says."""
    if draft := server.drafts.get(uri):
        await diagnostics.publish_now(server, draft)
    diagnostics.refresh(server)
