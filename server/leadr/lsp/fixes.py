"""What a writer can do about a finding."""

from lsprotocol import types

from leadr.document import Span
from leadr.errors import LeadrError
from leadr.findings import Edit, Finding
from leadr.lsp.commands import Command
from leadr.lsp.diagnostics import diagnostic
from leadr.lsp.draft import Reading, touches
from leadr.lsp.params import FindingParams
from leadr.lsp.reading import read
from leadr.lsp.server import Server

# A selection may hold hundreds, and each brings several actions.
MOST_FINDINGS = 10


def findings_at(reading: Reading, params: types.CodeActionParams) -> list[Finding]:
    """Those that the editor names come first, then those whose sentence the range touches."""
    span = reading.buffer.span(params.range)
    named = {(one.code, reading.buffer.span(one.range)) for one in params.context.diagnostics}
    found = [one for one in reading.findings if (one.code, one.span) in named]
    found += [one for one in reading.findings if one not in found and is_on(reading, one, span)]
    return found[:MOST_FINDINGS]


def is_on(reading: Reading, finding: Finding, span: Span) -> bool:
    sentence = reading.document.span_of(finding.subject.start)
    return touches(finding.span, span) or touches(sentence, span)


def quick_fixes(
    server: Server, reading: Reading, findings: list[Finding]
) -> list[types.CodeAction]:
    actions = []
    for finding in findings:
        about = server.protocol.structure(diagnostic(reading, finding), types.Diagnostic)
        for action in _actions_for(server, reading, finding):
            action.kind = types.CodeActionKind.QuickFix
            action.diagnostics = [about]
            if len(findings) > 1:
                action.title += f" ({finding.code}, line {reading.buffer.line(finding.span.start)})"
            actions.append(action)
    return actions


async def show_related(server: Server, params: FindingParams) -> None:
    reading = await read(server, params.uri)
    for finding in reading.findings:
        if (finding.code, finding.text) == (params.code, params.text) and finding.related:
            await server.show(reading.uri, reading.buffer.range(finding.related.span))
            return
    raise LeadrError("That finding has gone, as the text has changed.")


def _actions_for(server: Server, reading: Reading, finding: Finding) -> list[types.CodeAction]:
    from leadr.editing import ignore_finding

    def editing(title: str, edits: tuple[Edit, ...]) -> types.CodeAction:
        return types.CodeAction(title, edit=server.workspace_edit(reading, edits))

    identity = {"code": finding.code, "text": finding.text}
    actions = [editing(fix.title, fix.edits) for fix in reading.analysis.fixes(finding)]
    if finding.related:
        title = f"Show line {reading.buffer.line(finding.related.span.start)}"
        actions.append(Command.SHOW_RELATED.action(title, reading, **identity))
    actions.append(Command.DISMISS.action("Dismiss this finding", reading, **identity))
    if edits := ignore_finding(reading.document, finding):
        actions.append(editing("Ignore this finding with a comment", edits))
    if reading.config.root:
        title = f"Turn off {finding.code} in this project"
        actions.append(Command.TURN_RULE_OFF.action(title, reading, code=finding.code))
    return actions
