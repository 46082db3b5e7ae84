"""`leadr map`: where in a text each sentence sounds at home."""

from dataclasses import asdict, dataclass
from typing import Any

import click

from leadr.cli import options, terminal
from leadr.cli.batch import Batch
from leadr.cli.terminal import show, styled
from leadr.report import Section, Sentence
from leadr.workspace.checking import Flagged, checked
from leadr.workspace.sources import Source

_BARS = "▁▂▃▄▅▆▇█"
# Most shares lie close to an even 1/11, so the shades are spent near that.
_FAINTEST, _FULLEST = 0.04, 0.24


@dataclass(frozen=True)
class Map:
    path: str
    words: int
    sentences: tuple[Sentence, ...]
    coherence: float | None
    sections: tuple[Section, ...]
    findings: list[Flagged]
    notice: str | None


@click.command("map")
@options.output("text", "json", "html")
@options.sensitivity
@options.documents(required=True)
def command(output: str, **arguments: Any) -> None:
    """Show where in a text each sentence sounds at home.

    The HTML is one page that needs no other file, with the outline and the findings too.
    """
    batch = Batch(**arguments)
    maps = [one for _, one in batch.run(_map)]
    for one in maps:
        if one.notice:
            terminal.tell("note", f"{one.path}: {one.notice}")
    if output == "json":
        batch.show_json([asdict(one) for one in maps])
    elif output == "html":
        from leadr.cli.map_page import page

        click.echo(page(maps, batch.errors).encode(errors="replace"))
    else:
        for one in maps:
            _show(one)
    batch.exit()


def shade(share: float, steps: int) -> int:
    """From 0 to `steps` - 1. The scale is fixed, so that a sentence with no home looks flat."""
    return max(0, min(steps - 1, int((share - _FAINTEST) / (_FULLEST - _FAINTEST) * steps)))


def _map(source: Source) -> Map:
    from leadr.reporting import coherence_of, located_outline, located_sentences

    analysis = source.analyze(source.read())
    sentences = located_sentences(analysis)
    return Map(
        source.name,
        analysis.document.words,
        sentences,
        coherence_of(sentences),
        located_outline(analysis),
        [] if source.config.excluded else source.config.visible(checked(analysis).findings),
        analysis.notice or (None if sentences else "There is no prose to map."),
    )


def _show(one: Map) -> None:
    if not one.sentences:
        return
    coherence = "" if one.coherence is None else f", coherence {one.coherence:.2f}"
    show(styled(f"{one.path}: {terminal.counted(one.words, 'word')}{coherence}", bold=True))
    show(styled(f"{'line':>5}  start … end  key", dim=True))
    room = terminal.width() - 26
    titles = [section for section in reversed(one.sections) if section.title or section.detected]
    for sentence in one.sentences:
        while titles and titles[-1].line <= sentence.line:
            section = titles.pop()
            show(f"{section.line:>5}{'':21}{styled(section.title or '[new topic]', bold=True)}")
        bars = "".join(_BARS[shade(share, len(_BARS))] for share in sentence.position)
        text = sentence.text if len(sentence.text) <= room else sentence.text[: room - 1] + "…"
        show(f"{sentence.line:>5}  {styled(bars, fg='blue')}  {sentence.key:.2f}  {styled(text)}")
    show()
