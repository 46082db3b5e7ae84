"""`leadr repeats`: where else did we say this?"""

from typing import Any

import click

from leadr.cli import options, terminal
from leadr.cli.batch import Batch
from leadr.cli.terminal import counted, show, styled
from leadr.repeats.passages import Group, Passage, sentences_of
from leadr.workspace.sources import Source

_SHOWN_AS_TEXT = 20
_MOST_PLACES = 6
_MOST_CHARACTERS = 320
_HEADLINES = {
    "disagreement": "These disagree in a number or a name",
    "copy": "The same words",
    "near-copy": "Nearly the same words",
    "rewording": "The same thing in other words",
}


@click.command("repeats")
@options.output("text", "json")
@click.option(
    "--top",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"Show the first N groups, or all with 0. Text has {_SHOWN_AS_TEXT}, and JSON has all.",
)
@options.documents(required=False)
def command(output: str, top: int | None, **arguments: Any) -> None:
    """Find passages that say the same thing in different files.

    Those that disagree in a number or a name come first. This is advice: the exit status is 0
    unless the search cannot run at all.
    """
    batch = Batch(**arguments)
    batch.leave_out_excluded()
    results = batch.run(_read)
    groups = _search(results, batch.jobs) if len(results) > 1 else []
    if output == "json":
        files = [{"path": source.name, "words": words} for source, (words, _) in results]
        batch.show_json(files, groups=[_as_json(group) for group in groups[: top or None]])
    elif results:
        _show(groups, groups[: (_SHOWN_AS_TEXT if top is None else top) or None], len(results))
    if not results:
        batch.exit()


def _read(source: Source) -> tuple[int, list[Passage]]:
    document = source.parse()
    return document.words, sentences_of(source.name, document)


def _search(
    results: list[tuple[Source, tuple[int, list[Passage]]]], jobs: int | None
) -> list[Group]:
    from leadr.model.bundle import load_bundle
    from leadr.model.encoder import limit_threads
    from leadr.repeats.groups import find_groups

    if jobs:
        limit_threads(jobs)
    # Only one model's vectors can be compared, and the first file's settings choose it.
    bundle = load_bundle(results[0][0].config.settings.model)
    sentences = [sentence for _, (_, passages) in results for sentence in passages]
    with terminal.progress_bar("Comparing") as advance:
        return find_groups(sentences, bundle, advance)


def _show(groups: list[Group], shown: list[Group], files: int) -> None:
    for number, group in enumerate(shown, 1):
        colour = "yellow" if group.kind == "disagreement" else None
        show(styled(f"{number}. {_HEADLINES[group.kind]}", bold=True, fg=colour))
        by_text: dict[str, list[Passage]] = {}
        for passage in group.passages:
            by_text.setdefault(passage.text, []).append(passage)
        for same in by_text.values():
            for passage in same[:_MOST_PLACES]:
                show(terminal.place(passage.path, passage.line, passage.column))
            if len(same) > _MOST_PLACES:
                show(f"and {counted(len(same) - _MOST_PLACES, 'other place')}:")
            show(f"    {_marked(same[0])}")
        show()
    if files == 1:
        show("There is only one file. `leadr check` finds what a file repeats within itself.")
    elif not groups:
        show(f"Nothing is repeated between {files:,} files.")
    else:
        disagreements = counted(sum(one.kind == "disagreement" for one in groups), "disagreement")
        show(f"{counted(len(groups), 'group')} in {files:,} files, with {disagreements}.")
    if len(shown) < len(groups):
        show(f"Showing the first {len(shown):,}. --top 0 shows all.")


def _marked(passage: Passage) -> str:
    """Brackets mark a difference as well as colour, which a pipe does not carry."""
    text, parts, done = passage.text, [], 0
    if len(text) > _MOST_CHARACTERS and not passage.differences:
        return styled(text[:_MOST_CHARACTERS].rsplit(" ", 1)[0] + f" … ({len(text.split())} words)")
    for start, end in passage.differences:
        parts += [
            styled(text[done:start]),
            styled(f"[[{text[start:end]}]]", fg="yellow", bold=True),
        ]
        done = end
    return "".join([*parts, styled(text[done:])])


def _as_json(group: Group) -> dict[str, Any]:
    located = ("path", "text", "line", "column", "end_line", "end_column")
    passages = [
        {name: getattr(passage, name) for name in located}
        | {
            "differences": [
                {"start": start, "end": end, "text": passage.text[start:end]}
                for start, end in passage.differences
            ]
        }
        for passage in group.passages
    ]
    return {"kind": group.kind, "similarity": round(group.similarity, 3), "passages": passages}
