"""Findings as text: each with the lines that it underlines, and a closing count."""

import unicodedata
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from leadr.cli import terminal
from leadr.cli.terminal import counted, show, styled
from leadr.errors import LeadrError
from leadr.lines import LINE_END
from leadr.settings import Severity
from leadr.workspace.checking import Flagged
from leadr.workspace.sources import Source

_COLOURS = {"error": "red", "warning": "yellow", "information": "blue", "hint": "green"}
_MOST_LINES = 3
# What is kept of a long line before the underline.
_LEAD_IN = 16
# With more findings than this, the writer is told how to see fewer.
_A_FLOOD = 20


class Shown(NamedTuple):
    source: Source
    finding: Flagged

    @property
    def severity(self) -> Severity:
        return self.source.config.settings.severity(self.finding.code)


def show_findings(shown: list[Shown]) -> None:
    for source, same_file in groupby(shown, key=lambda one: one.source):
        try:
            lines = LINE_END.split(source.read())
        except LeadrError:
            # The file went away after it was checked, and the findings still stand.
            lines = []
        for one in same_file:
            show("\n".join(_frame(one, lines)) + "\n")


def show_totals(
    found: list[Shown], shown: int, files: int, excluded: int, since: str | None
) -> None:
    new, changed = ("", "") if since is None else ("new ", "changed ")
    scope = counted(files, f"{changed}file") + (f" ({excluded:,} excluded)" if excluded else "")
    if not found:
        show(styled(f"No {new}findings in {scope}.", fg="green"))
        return
    affected = f"{len({one.source.name for one in found}):,} of " if files > 1 else ""
    by_rule = Counter(one.finding.code for one in found).most_common()
    rules = ", ".join(f"{count:,} {code}" for code, count in by_rule)
    total = counted(len(found), f"{new}finding")
    show(styled(f"{total} in {affected}{scope}: {rules}.", bold=True))
    if shown < len(found):
        show(f"Showing the {shown:,} most confident.")
    elif shown > _A_FLOOD:
        show("--top 10 shows the most confident, and --write-baseline dismisses all of these.")


def _frame(one: Shown, lines: list[str]) -> list[str]:
    finding, colour = one.finding, _COLOURS[one.severity]
    label = finding.code if one.severity == "information" else f"{finding.code} ({one.severity})"
    where = terminal.place(one.source.name, finding.line, finding.column)
    rows = [f"{where} {styled(f'{label}:', fg=colour, bold=True)} {styled(finding.message)}"]
    last = min(finding.end_line, finding.line + _MOST_LINES - 1, len(lines))
    digits = len(str(last)) + 2
    room = terminal.width() - digits - len(" | ")
    for number in range(finding.line, last + 1):
        line = styled(lines[number - 1])
        start = finding.column - 1 if number == finding.line else len(line) - len(line.lstrip())
        end = finding.end_column - 1 if number == finding.end_line else len(line.rstrip())
        before, marked, after = _window(line, start, end, room)
        carets = " " * _cells(before) + styled("^" * _cells(marked), fg=colour)
        rows.append(f"{styled(f'{number:>{digits}} |', dim=True)} {before}{marked}{after}".rstrip())
        rows.append(f"{styled(' ' * digits + ' |', dim=True)} {carets}".rstrip())
    if other := finding.related:
        where = terminal.place(one.source.name, other.line, other.column)
        rows.append(f"{styled(' ' * digits + ' =', dim=True)} {where} {styled(other.message)}")
    return rows


def _window(line: str, start: int, end: int, room: int) -> tuple[str, str, str]:
    """What fits of the line, before, in and after its marked part."""
    before = line[:start]
    if end > room and start > _LEAD_IN:
        before = "…" + before[-_LEAD_IN:].lstrip()
    rest, room = line[start:].rstrip(), room - len(before)
    if len(rest) > room:
        rest = rest[: room - 1] + "…"
    return before, rest[: end - start], rest[end - start :]


def _cells(text: str) -> int:
    """The columns that a terminal gives to the text."""
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in visible)
