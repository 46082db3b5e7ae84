"""How a request gets the analysis of its document's newest text."""

from dataclasses import replace

from pygls.exceptions import JsonRpcInvalidParams

from leadr.errors import LeadrError
from leadr.lsp import diagnostics
from leadr.lsp.draft import Draft, Reading
from leadr.lsp.server import Server


def draft_of(server: Server, uri: str) -> Draft:
    if uri in server.ignored:
        raise LeadrError("leadr does not read this kind of document.")
    if uri not in server.drafts:
        raise JsonRpcInvalidParams(f"The document is not open: {uri}")
    return server.drafts[uri]


async def read(server: Server, uri: str) -> Reading:
    """For what the writer asked for by name. It raises where there is no answer."""
    await server.settings.known.wait()
    draft = draft_of(server, uri)
    config = server.config(draft)
    if config.excluded:
        raise LeadrError(f"The settings exclude {draft.name}.")
    reading = await draft.read(config)
    # This is how a client that cannot watch files learns of a change to them.
    if diagnostics.is_outdated(draft, reading):
        diagnostics.schedule(server, draft)
    return reading


async def read_quietly(server: Server, uri: str) -> Reading | None:
    """For what editors ask unprompted, where an error would be shown again and again."""
    try:
        reading = await read(server, uri)
    except (LeadrError, JsonRpcInvalidParams):
        return None
    return None if reading.analysis.notice else reading


async def read_at_position(server: Server, uri: str) -> Reading | None:
    """None also if the text changes meanwhile, as the request's position then means nothing."""
    asked = server.drafts[uri].buffer if uri in server.drafts else None
    reading = await read_quietly(server, uri)
    if reading is None or reading.buffer is not asked:
        return None
    if reading.config.settings.run == "type":
        return reading
    # The writer has chosen not to see new findings yet, so they get no hover or light bulb.
    published = server.drafts[uri].published
    shown = {(one.code, one.text) for one in published.findings} if published else set()
    return replace(
        reading, findings=[one for one in reading.findings if (one.code, one.text) in shown]
    )
