"""The parser's processor time: python -m benchmarks.parse_speed [--hostile] [FORMAT...]

Without --hostile it times a first parse and a one-word edit. With it, it repeats every fragment of
markup, and pairs of them, at two lengths, and prints those whose time grows faster than that.
"""

import argparse
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from random import Random
from statistics import median

from tests.formats.essay import STYLES, essay
from tests.formats.fuzzing import fragments

from leadr.errors import LimitError
from leadr.formats import FORMAT_NAMES
from leadr.language import is_english
from leadr.parsing import Parser


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    with suppress(LimitError):
        work(*arguments)
    return 1000 * (time.process_time() - began)


def long_essay(format: str, words: int) -> str:
    """Copies of the essay, numbered so that no paragraph stands twice."""
    style, numbers = STYLES[format], count()
    body = essay(format).removeprefix(style.preamble).removesuffix(style.ending)
    parts = (body * (words // len(body.split()))).split(" a ")
    return style.preamble + "".join(f"{part} a{next(numbers)} " for part in parts)


def edits(format: str, words: int) -> str:
    source, parser = long_essay(format, words), Parser()
    middle = source.index(" the ", len(source) // 2)

    def parse(text: str) -> None:
        document = parser.parse(text, format)
        is_english(document)
        document.lines.line(middle)

    first = milliseconds(parse, source)
    later = (milliseconds(parse, f"{source[:middle]} w{n}{source[middle:]}") for n in range(15))
    return f"first {first:5.0f} ms, edit {median(later):5.1f} ms"


def hostile(format: str, pairs: int = 60) -> None:
    pieces, random = sorted(set(fragments(format))), Random(0)
    units = [*pieces, *(f"{piece}a " for piece in pieces)]
    units += ["".join(random.choices(pieces, k=random.choice((2, 3)))) for _ in range(pairs)]
    for unit in units:
        short, long = (f"So {unit * (size // len(unit))} x" for size in (1_500, 15_000))
        before, after = (milliseconds(Parser().parse, text, format) for text in (short, long))
        if after > max(25 * before, 20):
            print(f"{format}: {unit!a} {before:.0f} ms, then {after:.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=FORMAT_NAMES)
    parser.add_argument("--hostile", action="store_true")
    arguments = parser.parse_args()
    for format in arguments.formats:
        if arguments.hostile:
            hostile(format)
        else:
            print(f"{format:9}", *(f"{n:,} words: {edits(format, n)}." for n in (10_000, 100_000)))


if __name__ == "__main__":
    main()
