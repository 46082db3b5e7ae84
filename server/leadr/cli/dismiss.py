"""`leadr dismiss`: silence one finding for good."""

import re
from typing import Any

import click

from leadr.cli import options, terminal
from leadr.cli.batch import Batch
from leadr.findings import CODES
from leadr.workspace.checking import check

# As `leadr check` prints it, so that it can be pasted.
_PLACE = re.compile(r"(?P<file>.+?):(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?:?")


@click.command("dismiss")
@click.argument("place", metavar="FILE:LINE[:COLUMN]")
@click.option("--code", type=click.Choice(CODES), help="Only the finding of this rule.")
@options.sensitivity
@options.model
def command(place: str, code: str | None, **flags: Any) -> None:
    """Dismiss the findings that start at a place, for good."""
    where = _PLACE.fullmatch(place)
    if where is None:
        raise click.BadParameter(f"{place!r} has no line number.", param_hint="FILE:LINE")
    batch = Batch([where["file"]], **flags)
    for source, result in batch.run(check):
        there = [
            finding
            for finding in source.config.visible(result.findings)
            if finding.line == int(where["line"])
            and finding.column == int(where["column"] or finding.column)
            and code in (None, finding.code)
        ]
        if not there:
            batch.fail(f"{source.name} has no such finding at line {where['line']}.")
        for finding in there:
            source.config.dismiss(finding.code, finding.text)
            terminal.show(f"Dismissed {finding.code}: {terminal.styled(finding.text)}")
    batch.exit()
