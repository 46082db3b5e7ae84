"""`leadr outline`: each section, or paragraph, reduced to its key sentence."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import click

from leadr.cli import options, terminal
from leadr.cli.batch import Batch
from leadr.cli.terminal import counted, styled
from leadr.workspace.sources import Source

# Where a line points to, and what it says.
_Row = tuple[dict[str, Any], str]


@click.command("outline")
@options.output("text", "json")
@click.option("--paragraphs", is_flag=True, help="A line for every paragraph too.")
@options.documents(required=True)
def command(output: str, paragraphs: bool, **arguments: Any) -> None:
    """Print the reverse outline: each section with its key sentence.

    A root file is outlined together with the files that it includes.
    """
    batch = Batch(**arguments)
    files = [file for _, file in batch.run(_outline)]
    for file in files:
        for warning in file.pop("warnings"):
            batch.warn(warning)
        if file["notice"]:
            terminal.tell("note", f"{file['path']}: {file['notice']}")
    if output == "json":
        batch.show_json(files)
    else:
        for file in files:
            _show(list(_rows(file["sections"], paragraphs)))
    batch.exit()


def _outline(source: Source) -> dict[str, Any]:
    from leadr.reporting import located_outline
    from leadr.workspace.manuscripts import read_manuscript

    manuscript = read_manuscript(source)
    sections = [
        manuscript.located(asdict(section))
        | {"paragraphs": [manuscript.located(asdict(one)) for one in section.paragraphs]}
        for section in located_outline(manuscript.analysis)
    ]
    notice = None if sections else "There are no headings and no prose to outline."
    if manuscript.analysis.predictions is None:
        notice = "leadr reads English only, so each first sentence stands in for the key one."
    return {
        "path": source.name,
        "words": manuscript.analysis.document.words,
        "sections": sections,
        "notice": notice,
        "warnings": manuscript.warnings,
    }


def _rows(sections: list[dict[str, Any]], paragraphs: bool) -> Iterator[_Row]:
    top = min((section["level"] for section in sections if section["level"]), default=1)
    for section in sections:
        indent = "  " * max(0, section["level"] - top)
        if section["title"] is not None:
            title = styled(section["title"], bold=True)
        else:
            title = styled("[new topic]" if section["detected"] else "[opening]", fg="yellow")
        words = f" ({counted(section['words'], 'word')})" if section["words"] else ""
        key = "" if paragraphs or not section["key_sentence"] else f" {section['key_sentence']}"
        yield section, f"{indent}{title}{styled(words, dim=True)}{styled(key)}"
        for paragraph in section["paragraphs"] if paragraphs else ():
            words = styled(f"({counted(paragraph['words'], 'word')})", dim=True)
            yield paragraph, f"{indent}  {styled(paragraph['key_sentence'])} {words}"


def _show(rows: list[_Row]) -> None:
    lengths = [len(f"{at['path']}{at['line']}") for at, _ in rows]
    longest = max(lengths, default=0)
    for (at, text), length in zip(rows, lengths, strict=True):
        terminal.show(f"{terminal.place(at['path'], at['line'])}{' ' * (longest - length)} {text}")
