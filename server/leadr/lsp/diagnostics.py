"""Findings as diagnostics, and when they are published."""

import asyncio
from functools import cache

from lsprotocol import types

from leadr.errors import LeadrError
from leadr.findings import Code, Finding
from leadr.lsp.draft import Draft, Publication, Reading
from leadr.lsp.protocol import Json
from leadr.lsp.server import Server
from leadr.rule_pages import page_path
from leadr.suppression import opts_out

ANALYSED = "leadr/analysed"


def schedule(server: Server, draft: Draft, delay: float = 0, only_news: bool = False) -> None:
    """Replaces the publication that is pending, so only the newest text is analysed."""
    if draft.publishing:
        draft.publishing.cancel()
    draft.publishing = server.spawn(_publish(server, draft, delay, only_news))


def refresh(server: Server) -> None:
    """After a possible change of settings or dismissals, for the documents where it shows."""
    for draft in server.drafts.values():
        refresh_draft(server, draft)


def refresh_draft(server: Server, draft: Draft) -> None:
    if not server.settings.known.is_set():
        return
    run = server.config(draft).settings.run
    due = draft.published.version == draft.version if draft.published else run != "request"
    if due or run == "type":
        schedule(server, draft, only_news=True)


def is_outdated(draft: Draft, reading: Reading) -> bool:
    """Whether the editor shows this version's findings as other settings had them."""
    if draft.published is None or draft.published.version != reading.version:
        return False
    return draft.published != (reading.version, reading.config.settings, reading.findings)


async def publish_now(server: Server, draft: Draft) -> None:
    await _publish(server, draft, delay=0, only_news=False)


def clear(server: Server, uri: str) -> None:
    server.protocol.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": uri, "diagnostics": []})


def diagnostic(reading: Reading, finding: Finding) -> Json:
    severity = reading.config.settings.severity(finding.code)
    result: Json = {
        "range": reading.buffer.plain_range(finding.span),
        "message": finding.message,
        "severity": types.DiagnosticSeverity[severity.title()],
        "code": finding.code,
        "codeDescription": {"href": _page_uri(finding.code)},
        "source": "leadr",
    }
    if finding.related:
        place = {"uri": reading.uri, "range": reading.buffer.plain_range(finding.related.span)}
        result["relatedInformation"] = [{"location": place, "message": finding.related.message}]
    return result


@cache
def _page_uri(code: Code) -> str:
    return page_path(code).as_uri()


async def _publish(server: Server, draft: Draft, delay: float, only_news: bool) -> None:
    if delay:
        await asyncio.sleep(delay)
    config = server.config(draft)
    reading, notice = None, None
    try:
        if not config.excluded:
            reading = await draft.read(config)
            notice = reading.analysis.notice
    except LeadrError as error:
        notice = str(error)
    findings = reading.findings if reading else []
    state = Publication(draft.version, config.settings, findings)
    if draft.closed or (only_news and state == draft.published):
        return
    draft.published = state

    if notice and reading is None:
        server.tell_once(notice, types.MessageType.Error)
    elif notice and reading and not opts_out(reading.document):
        server.tell_once(f"{draft.name}: {notice}", types.MessageType.Info)
    diagnostics = [diagnostic(reading, finding) for finding in findings] if reading else []
    server.protocol.notify(
        types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS,
        {"uri": draft.uri, "version": draft.version, "diagnostics": diagnostics},
    )
    server.protocol.notify(
        ANALYSED,
        {
            "uri": draft.uri,
            "version": draft.version,
            "findings": len(findings),
            "words": reading.document.words if reading else 0,
            "notice": notice,
        },
    )
