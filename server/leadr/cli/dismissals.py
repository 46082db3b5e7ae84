"""`leadr dismissals`: list what has been dismissed, or undo it."""

import os
from pathlib import Path

import click

from leadr.cli import options, terminal
from leadr.cli.terminal import show, styled
from leadr.findings import CODES
from leadr.workspace.config import absolute, resolve
from leadr.workspace.dismissals import FILE_NAME, Dismissal, Dismissals, content_of


@click.command("dismissals")
@click.argument("paths", nargs=-1, metavar="PATH...", type=click.Path(path_type=Path))
@options.output("text", "json")
@click.option("--code", type=click.Choice(CODES), help="Only those of this rule.")
@click.option("--containing", metavar="WORDS", default="", help="Only those with these words.")
@click.option("--undo", is_flag=True, help="Remove them, so that their findings come back.")
def command(
    paths: tuple[Path, ...], output: str, code: str | None, containing: str, undo: bool
) -> None:
    """List dismissed findings, or undo their dismissal."""
    if undo and not (paths or code or containing):
        raise click.UsageError("Say which to undo, by a PATH, --code or --containing. All is `.`.")
    places = [absolute(path) for path in paths or [Path()]]
    words = content_of("", containing)[1] or containing
    by_file: dict[str, list[Dismissal]] = {}
    for store in dict.fromkeys(store for place in places for store in _stores_for(place)):
        chosen = [
            entry
            for entry in store.read()
            if any((store.root / entry.path).is_relative_to(place) for place in places)
            and code in (None, entry.code)
            and words in entry.content[1]
        ]
        if undo and chosen:
            store.remove(chosen)
        for entry in chosen:
            name = str(terminal.nearby(store.root / entry.path)) if entry.path else "-"
            by_file.setdefault(name, []).append(entry)
    if output == "json":
        files = [
            {"path": name, "dismissed": [{"code": one.code, "text": one.text} for one in entries]}
            for name, entries in by_file.items()
        ]
        terminal.show_json({"files": files})
        return
    for name, entries in by_file.items():
        for entry in entries:
            show(
                f"{terminal.place(name)} {styled(f'{entry.code}:', bold=True)} {styled(entry.text)}"
            )
    total = terminal.counted(sum(map(len, by_file.values())), "dismissal")
    show(f"{total} undone." if undo else f"{total}.")


def _stores_for(place: Path) -> list[Dismissals]:
    """That of its own project and, for a folder, those of the projects inside it."""
    inside = [Dismissals(Path(top)) for top, _, files in os.walk(place) if FILE_NAME in files]
    document = place / FILE_NAME if os.path.isdir(place) else place  # noqa: PTH112
    return [resolve(document, workspace=Path()).dismissals, *sorted(inside, key=str)]
