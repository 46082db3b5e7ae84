"""`leadr check`: the findings in files and folders."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

import click

from leadr.cli import options, terminal
from leadr.cli.batch import Batch
from leadr.cli.frames import Shown, show_findings, show_totals
from leadr.errors import LeadrError
from leadr.settings import FAIL_ON
from leadr.workspace.checking import Checked, check, recall
from leadr.workspace.dismissals import Dismissal, Dismissals
from leadr.workspace.sources import Source


def _failing(
    _context: click.Context, _option: click.Parameter, given: list[str]
) -> list[str] | None:
    names = [name.strip() for value in given for name in value.split(",")]
    return [click.Choice(FAIL_ON).convert(name, None, None) for name in names] or None


@click.command("check")
@options.output("text", "json", "sarif", "github")
@options.sensitivity
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="Show the N most confident.")
@click.option("--diff", metavar="REF", help="Report only what is new since this git revision.")
@click.option("--write-baseline", is_flag=True, help="Dismiss all of today's findings.")
@click.option(
    "--fail-on",
    multiple=True,
    metavar="WHAT",
    callback=_failing,
    help="What fails the run: any, never, a severity and those above it, or rule codes.",
)
@click.option("--cache/--no-cache", default=None, help="Reuse results for unchanged files.")
@options.documents(required=False)
def command(
    output: str, top: int | None, diff: str | None, write_baseline: bool, **arguments: Any
) -> None:
    """Report what is out of place or lacks a heading.

    PATH is a file, a folder, or - for standard input. Without one, it is the current folder. The
    exit status is 0 without findings, 1 with findings, and 2 on an error.
    """
    batch = Batch(**arguments)
    excluded = batch.leave_out_excluded()
    if diff is not None:
        from leadr.workspace.revisions import changed_since

        batch.sources = list(changed_since(diff, batch.sources))
    results = batch.run(check, recall)
    found = [
        Shown(source, finding)
        for source, result in results
        for finding in source.config.visible(result.findings)
    ]
    for source, result in results:
        if result.notice:
            terminal.tell("note", f"{source.name}: {result.notice}")
    if write_baseline:
        _dismiss(found, batch, quietly=output != "text")
        found = []
    shown = sorted(found, key=lambda one: -one.finding.confidence)[:top] if top else found

    if output == "json":
        batch.show_json(_as_json(results, shown))
    elif output == "sarif":
        from leadr.cli.sarif import sarif_log

        terminal.show_json(sarif_log(shown, batch.errors))
    elif output == "github":
        from leadr.cli.annotations import show_annotations

        show_annotations(shown, batch.errors)
    else:
        show_findings(shown)
    if output in ("text", "github") and not write_baseline and (results or not batch.errors):
        show_totals(found, len(shown), len(results), excluded, diff)
    batch.exit(int(any(one.source.config.settings.fails_on(one.finding.code) for one in found)))


def _dismiss(found: list[Shown], batch: Batch, quietly: bool) -> None:
    entries: dict[Dismissals, list[Dismissal]] = defaultdict(list)
    for source, finding in found:
        store = source.config.dismissals
        entries[store].append(store.entry(source.config.path, finding.code, finding.text))
    for store, new in entries.items():
        try:
            store.add(new)
        except LeadrError as error:
            batch.fail(str(error))
        else:
            file = terminal.styled(str(terminal.nearby(store.file)))
            dismissed = terminal.counted(len(new), "finding")
            terminal.show(f"Dismissed {dismissed}. Commit {file} to share that.", err=quietly)
    if not entries:
        terminal.show("There are no findings to dismiss.", err=quietly)


def _as_json(results: list[tuple[Source, Checked]], shown: list[Shown]) -> list[dict[str, Any]]:
    findings = defaultdict(list)
    for one in shown:
        findings[one.source.name].append(asdict(one.finding) | {"severity": one.severity})
    return [
        {
            "path": source.name,
            "words": result.words,
            "findings": findings[source.name],
            "notice": result.notice,
        }
        for source, result in results
    ]
