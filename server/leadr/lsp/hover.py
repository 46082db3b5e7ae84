"""Why a sentence is flagged, and where in a text it sounds at home."""

from lsprotocol import types

from leadr.document import Span
from leadr.findings import Finding
from leadr.lsp.draft import Reading, touches
from leadr.lsp.reading import read_at_position
from leadr.lsp.server import Server
from leadr.rule_pages import headline, why

BARS = "▁▂▃▄▅▆▇█"


async def hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    reading = await read_at_position(server, params.text_document.uri)
    if reading is None:
        return None
    offset = reading.buffer.offset(params.position)
    findings = [one for one in reading.findings if touches(one.span, Span(offset, offset))]
    if not findings:
        return None
    preferred = server.supports("text_document.hover.content_format") or [types.MarkupKind.Markdown]
    kind = types.MarkupKind(preferred[0])
    content = types.MarkupContent(kind, _explanation(reading, findings, kind))
    return types.Hover(content, reading.buffer.range(findings[0].span))


def bar_chart(shares: list[float]) -> str:
    """Against a scale of at least a quarter, so that an even spread does not look like a peak."""
    scale = max(*shares, 0.25)
    bars = "".join(BARS[round(share / scale * (len(BARS) - 1))] * 2 for share in shares)
    return f"opening {bars} close"


def _explanation(reading: Reading, findings: list[Finding], kind: types.MarkupKind) -> str:
    """None of the writer's text goes in, so there is nothing to escape."""
    assert reading.analysis.predictions
    chart = bar_chart(reading.analysis.predictions.position[findings[0].subject.start].tolist())
    bold, fence = ("**", "```") if kind is types.MarkupKind.Markdown else ("", "")
    parts = [f"{bold}{headline(one.code)}{bold}\n\n{why(one.code)}" for one in findings]
    parts.append("Where in a text this sentence sounds at home:")
    parts.append(f"{fence}text\n{chart}\n{fence}" if fence else chart)
    return "\n\n".join(parts)
