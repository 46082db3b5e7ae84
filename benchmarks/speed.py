"""Prints the speed table of docs/speed.md, with each target and whether it holds. Linux only."""

import argparse
import os
import platform
import re
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import measures
import peers
from prose import prose
from rich.console import Console

say = Console(stderr=True, markup=False, highlight=False).print


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    holds: bool | None = None


class Texts(NamedTuple):
    short: Path
    medium: Path
    long: Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="prose (default: Python's own docs)")
    parser.add_argument("--model", action="append", help="repeatable (default: default and paper)")
    parser.add_argument("--words", type=int, default=10_000, help="the middle of the three sizes")
    arguments = parser.parse_args()
    sizes = [arguments.words // 10, arguments.words, arguments.words * 10]

    with tempfile.TemporaryDirectory() as folder:
        # An installed leadr has its bytecode, which a checkout may have been told not to write.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
        Path(folder, ".leadr.toml").write_text("cache = false\n")
        texts = Texts(*(Path(folder, f"{size:,} words.md") for size in sizes))
        for file, text in zip(texts, prose(sizes, arguments.folder).values(), strict=True):
            file.write_text(text)

        say("Timing the peers")
        lexrank = median(peers.lexrank(texts.medium.read_text()) for _ in range(3))
        empty, ours = measures.by_turns(
            7, partial(measures.start_up, measures.EMPTY_SERVER), measures.start_up
        )
        print(f"{_hardware()}.")
        _print_table("Peers", list(_peer_rows(texts, empty, lexrank)))
        for model in arguments.model or ["default", "paper"]:
            rows = [_within("`initialize` answered", ours, 1.2, empty, "the empty server")]
            _print_table(f"`{model}`", rows + list(_model_rows(model, texts, lexrank)))


def _peer_rows(texts: Texts, empty: float, lexrank: float) -> Iterator[Row]:
    size = texts.medium.stem
    yield Row("An empty pygls server: `initialize` answered", _time(empty))
    yield Row(f"sumy's LexRank: {size}", _time(lexrank))
    if program := peers.find("marksman"):
        name, marksman = f"Marksman {peers.version(program)}", peers.marksman(program, texts.medium)
        yield Row(f"{name}: `initialize` answered", _time(marksman["start"]))
        yield Row(f"{name}: {size} opened, to document symbols", _time(marksman["first"]))
        yield Row(f"{name}: one word edited, to document symbols", _time(marksman["edit"]))
        yield Row(f"{name}: peak memory", f"{marksman['megabytes']:.0f} MB")
    else:
        yield Row("Marksman", "skipped: not installed")
    if program := peers.find("vale"):
        for file in texts.short, texts.medium:
            name = f"Vale {peers.version(program)}: {file.stem}, whole process"
            yield Row(name, _time(peers.vale(program, file)))
    else:
        yield Row("Vale", "skipped: not installed")


def _model_rows(model: str, texts: Texts, lexrank: float) -> Iterator[Row]:
    """`paper` reads the whole document for each edit, so only some targets are set for it."""
    say(f"Timing {model}")
    is_paper = Path(model).name == "paper"
    short = measures.session(model, texts.short)
    medium = measures.session(model, texts.medium, in_full=True)
    long = measures.session(model, texts.long, with_note=True)
    small, size, large = (file.stem for file in texts)
    edit = median(medium.edits)

    def unless_paper(row: Row) -> Row:
        return Row(row.measure, row.result) if is_paper else row

    yield Row(f"First analysis of {small}, model loaded", _time(short.first))
    first = f"First analysis of {size}, model loaded"
    for divisor in (3, 5) if is_paper else (1,):
        yield _within(first, medium.first, 1 / divisor, lexrank, "LexRank")
    share = measures.runtime_share(model, texts.medium.read_text())
    yield Row("Its share inside ONNX Runtime, on one thread", f"{share:.0%}")
    yield unless_paper(_within(f"First analysis of {large}", long.first, 12, medium.first, size))
    yield Row("Progress is shown for it", _yes(long.progress_shown), "yes", long.progress_shown)
    served = long.meanwhile is not None
    result = "after it" if long.meanwhile is None else _time(long.meanwhile)
    yield Row("A note is analysed and outlined meanwhile", result, "before it ends", served)

    yield Row(f"One word edited in {small}, median", _time(median(short.edits)))
    yield unless_paper(
        _within(f"One word edited in {size}, median", edit, 1 / 40, lexrank, "LexRank")
    )
    slow = quantiles(medium.edits, n=20)[-1]
    yield unless_paper(_within("The same, 95th percentile", slow, 1 / 20, lexrank, "LexRank"))
    yield unless_paper(
        _within(f"One word edited in {large}, median", median(long.edits), 3, edit, size)
    )
    for name, seconds in medium.requests.items():
        yield _within(f"Request in {size}: {name}", seconds, 1, edit, "an edit")

    load = f"from leadr.model.bundle import load_bundle; load_bundle({model!r})"
    leadr = Path(sys.executable).with_name("leadr")
    floor, check = measures.by_turns(
        5,
        partial(measures.whole_process, sys.executable, "-c", load),
        partial(
            measures.whole_process, leadr, "check", "--model", model, texts.short, allowed=(0, 1)
        ),
    )
    yield _within(
        f"`leadr check` on {small}, whole process", check, 2, floor, "imports and loading"
    )
    yield _memory(size, medium.megabytes, 200 if is_paper else 250)
    yield unless_paper(_memory(large, long.megabytes, 400))
    idle = f"CPU time in {measures.IDLE_SECONDS} idle seconds"
    yield Row(idle, _time(medium.idle), "none", medium.idle == 0)


def _within(measure: str, seconds: float, factor: float, reference: float, of: str) -> Row:
    times = "" if factor == 1 else f"{factor:g} × " if factor > 1 else f"1/{1 / factor:.0f} of "
    limit = factor * reference
    return Row(measure, _time(seconds), f"under {_time(limit)} ({times}{of})", seconds <= limit)


def _memory(size: str, megabytes: float, limit: int) -> Row:
    return Row(
        f"Peak memory at {size}", f"{megabytes:.0f} MB", f"under {limit} MB", megabytes <= limit
    )


def _time(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def _yes(value: bool) -> str:
    return "yes" if value else "no"


def _hardware() -> str:
    names = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = names[0] if names else platform.machine()
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, Python {platform.python_version()}"


def _print_table(title: str, rows: list[Row]) -> None:
    columns = ["Measure", "Result", "Target", "Holds"][
        : 4 if any(row.target for row in rows) else 2
    ]
    verdicts = {None: "", True: "yes", False: "**no**"}
    lines = [columns, ["---"] * 4, *([*row[:3], verdicts[row.holds]] for row in rows)]
    table = "\n".join(f"| {' | '.join(line[: len(columns)])} |" for line in lines)
    print(f"\n### {title}\n\n{table}", flush=True)


if __name__ == "__main__":
    main()
