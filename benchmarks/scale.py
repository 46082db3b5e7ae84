"""`leadr check` and `leadr repeats` on a large project. Exits with 1 if a target is missed.

The project is real prose with two words of each sentence replaced. No sentence then comes from a
cache, and nearly every one has near-copies, which is the hardest case for `repeats`.
"""

import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from leadr.document import Kind
from leadr.formats import format_for_path
from leadr.language import is_english
from leadr.parsing import Parser
from leadr.workspace.discovery import discover
from leadr.workspace.files import read_text

REPOSITORY = Path(__file__).parents[1]
MOST_MEGABYTES = 1000
PLANTED = "The harbour pilot boards every tanker {} miles from the breakwater."


class Run(NamedTuple):
    output: dict
    seconds: float
    cpu_seconds: float
    # The peak of the resident memory of all its processes together.
    megabytes: float


@click.command(help=__doc__)
@click.option("--files", default=1000, show_default=True, help="For `check`; 0 skips it.")
@click.option("--words", default=1000, show_default=True, help="In each file.")
@click.option("--sentences", default=100_000, show_default=True, help="For `repeats`; 0 skips it.")
@click.option("--model", default="default", show_default=True)
@click.option(
    "--prose",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=REPOSITORY / "docs",
    help="A folder of documents to take the prose from. By default, leadr's own manual.",
)
def main(files: int, words: int, sentences: int, model: str, prose: Path) -> None:
    blocks = varied(read_blocks(prose))
    print("| Run | Seconds | CPU seconds | Peak MB |\n| --- | --- | --- | --- |")
    missed = []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LEADR_CACHE_DIR"] = str(Path(scratch, "cache"))
        if files:
            pages = itertools.islice(paged(blocks, words), files)
            missed += measure_check(write(Path(scratch, "check"), pages), model)
        if sentences:
            pages = until(sentences, paged(blocks, words))
            missed += measure_repeats(write(Path(scratch, "repeats"), pages), sentences, model)
    for target in missed:
        print(f"Missed: {target}")
    sys.exit(bool(missed))


def measure_check(files: list[Path], model: str) -> list[str]:
    command = ["check", str(files[0].parent), "--model", model]
    first = run(f"`check`, {len(files):,} files", command)
    append(files[0], "One more sentence ends this page.")
    second = run("`check` again, one file changed", command)
    targets = {
        "under 1 GB": first.megabytes < MOST_MEGABYTES,
        "a second run in a tenth of the time": second.seconds < first.seconds / 10,
        "the same results from the cache": first.output["files"][1:] == second.output["files"][1:],
    }
    return [f"check: {target}" for target, met in targets.items() if not met]


def measure_repeats(files: list[Path], sentences: int, model: str) -> list[str]:
    append(files[0], PLANTED.format(3))
    append(files[-1], PLANTED.format(5))
    command = ["repeats", str(files[0].parent), "--model", model]
    found = run(f"`repeats`, {sentences:,} sentences", command)
    disagreements = [
        [passage["text"] for passage in group["passages"]]
        for group in found.output["groups"]
        if group["kind"] == "disagreement"
    ]
    targets = {
        "under 1 GB": found.megabytes < MOST_MEGABYTES,
        "the planted disagreement": [PLANTED.format(3), PLANTED.format(5)] in disagreements,
    }
    return [f"repeats: {target}" for target, met in targets.items() if not met]


def run(label: str, arguments: list[str]) -> Run:
    command = [sys.executable, "-m", "leadr", *arguments, "--format", "json"]
    peak, started, cpu_before = 0, time.perf_counter(), children_cpu_seconds()
    with tempfile.TemporaryFile() as output, subprocess.Popen(command, stdout=output) as process:
        while process.returncode is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
        seconds = time.perf_counter() - started
        if process.returncode not in (0, 1):
            sys.exit(f"{label} failed.")
        output.seek(0)
        done = Run(json.load(output), seconds, children_cpu_seconds() - cpu_before, peak / 1e6)
    print(f"| {label} | {done.seconds:.1f} | {done.cpu_seconds:.1f} | {done.megabytes:.0f} |")
    return done


def children_cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system


def read_blocks(folder: Path) -> list[tuple[Kind, list[str]]]:
    documents = (
        Parser().parse(read_text(path), format_for_path(path).name)
        for path in discover(folder).files
    )
    return [
        (block.kind, [sentence.text for sentence in block.sentences])
        for document in filter(is_english, documents)
        for block in document.paragraphs
        if block.kind in (Kind.HEADING, Kind.BODY)
    ]


def varied(blocks: list[tuple[Kind, list[str]]]) -> Iterator[tuple[Kind, list[str]]]:
    chance = random.Random(0)
    words = [word for _, texts in blocks for text in texts for word in text.split()]
    vocabulary = sorted({word for word in words if word.isalpha() and word.islower()})

    def vary(sentence: str) -> str:
        # Angle brackets and backticks would turn prose back into markup.
        own = sentence.translate(dict.fromkeys(map(ord, "<>`$#"))).split()
        inner = range(1, len(own) - 1)
        for index in chance.sample(inner, min(2, len(inner))):
            own[index] = chance.choice(vocabulary)
        return " ".join(own)

    for kind, sentences in itertools.cycle(blocks):
        yield kind, list(map(vary, sentences))


def paged(blocks: Iterator[tuple[Kind, list[str]]], words: int) -> Iterator[tuple[str, int]]:
    """Pages of Markdown, each with the number of its sentences."""
    page, length, count = "", 0, 0
    for kind, sentences in blocks:
        text = " ".join(sentences)
        page += f"## {text}\n\n" if kind is Kind.HEADING else f"{text}\n\n"
        if kind is Kind.BODY:
            length, count = length + len(text.split()), count + len(sentences)
        if length >= words:
            yield page, count
            page, length, count = "", 0, 0


def until(sentences: int, pages: Iterator[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    while sentences > 0:
        page, count = next(pages)
        sentences -= count
        yield page, count


def write(folder: Path, pages: Iterator[tuple[str, int]]) -> list[Path]:
    folder.mkdir()
    for number, (page, _) in enumerate(pages):
        (folder / f"{number:05}.md").write_text(page, encoding="utf-8")
    return sorted(folder.iterdir())


def append(file: Path, paragraph: str) -> None:
    file.write_text(f"{file.read_text(encoding='utf-8')}{paragraph}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
