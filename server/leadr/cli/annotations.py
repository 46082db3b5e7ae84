"""Findings as the workflow commands from which GitHub Actions makes annotations."""

from pathlib import Path

from leadr.cli import terminal
from leadr.cli.frames import Shown
from leadr.workspace.config import absolute

_LEVELS = {"error": "error", "warning": "warning", "information": "notice", "hint": "notice"}
_IN_A_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_A_PROPERTY = {**_IN_A_MESSAGE, ":": "%3A", ",": "%2C"}


def show_annotations(shown: list[Shown], errors: list[str]) -> None:
    for one in shown:
        finding = one.finding
        properties = {
            "title": f"leadr {finding.code}",
            "file": terminal.nearby(absolute(Path(one.source.name))).as_posix(),
            "line": finding.line,
            "endLine": finding.end_line,
        }
        # GitHub takes columns only within one line.
        if finding.line == finding.end_line:
            properties |= {"col": finding.column, "endColumn": finding.end_column}
        listed = ",".join(f"{k}={_escaped(v, _IN_A_PROPERTY)}" for k, v in properties.items())
        message = _escaped(finding.message, _IN_A_MESSAGE)
        terminal.show(f"::{_LEVELS[one.severity]} {listed}::{message}")
    for error in errors:
        terminal.show(f"::error title=leadr::{_escaped(error, _IN_A_MESSAGE)}")


def _escaped(value: object, escapes: dict[str, str]) -> str:
    return terminal.styled(str(value).translate(str.maketrans(escapes)))
