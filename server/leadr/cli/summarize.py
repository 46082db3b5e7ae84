"""`leadr summarize`: some of a text's own sentences that stand for it."""

from dataclasses import asdict
from functools import partial
from typing import Any

import click

from leadr.cli import options, terminal
from leadr.cli.batch import Batch
from leadr.errors import NoSummaryError
from leadr.report import METHODS
from leadr.workspace.sources import Source


@click.command("summarize")
@options.output("text", "json")
@click.option("--sentences", type=click.IntRange(min=1), metavar="N", help="The summary's length.")
@click.option("--section", metavar="TITLE", help="Only the section with this title.")
@click.option(
    "--method", "summary_method", type=click.Choice(METHODS), help="How sentences are chosen."
)
@options.documents(required=True)
def command(output: str, sentences: int | None, section: str | None, **arguments: Any) -> None:
    """Summarize each document in its own sentences.

    A root file is summarized together with the files that it includes.
    """
    batch = Batch(**arguments)
    files = [file for _, file in batch.run(partial(_summary, sentences, section))]
    # Among many files, most will lack the section. That is an error only if all do.
    lacking = [file.pop("lacks_section") for file in files]
    for file, lacks_section in zip(files, lacking, strict=True):
        for warning in file.pop("warnings"):
            batch.warn(warning)
        if file["notice"] and not lacks_section:
            terminal.tell("note", f"{file['path']}: {file['notice']}")
    if files and all(lacking):
        why = f"{files[0]['path']}: {files[0]['notice']}"
        batch.fail(why if len(files) == 1 else f'No file has a section titled "{section}".')
    if output == "json":
        batch.show_json(files)
    else:
        _show([file for file in files if file["sentences"]])
    batch.exit()


def _summary(length: int | None, title: str | None, source: Source) -> dict[str, Any]:
    from leadr.reporting import located_summary
    from leadr.summary import section_titled, summarize
    from leadr.workspace.manuscripts import read_manuscript

    manuscript, settings = read_manuscript(source), source.config.settings
    analysis, span, rows, notice = manuscript.analysis, None, [], None
    try:
        span = None if title is None else section_titled(analysis, title).span
        count = length or settings.summary_sentences or None
        rows = summarize(analysis, span, settings.summary_method, count)
    except NoSummaryError as error:
        notice = str(error)
    sentences = located_summary(analysis.document, rows).sentences
    return {
        "path": source.name,
        "words": analysis.document.words,
        "sentences": [manuscript.located(asdict(sentence)) for sentence in sentences],
        "notice": notice,
        "warnings": manuscript.warnings,
        "lacks_section": title is not None and span is None,
    }


def _show(files: list[dict[str, Any]]) -> None:
    for index, file in enumerate(files):
        if index:
            terminal.show()
        for sentence in file["sentences"]:
            where = terminal.place(sentence["path"], sentence["line"])
            terminal.show(f"{where} {terminal.styled(sentence['text'])}")
