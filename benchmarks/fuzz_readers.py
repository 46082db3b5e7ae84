"""Fuzz the readers: python -m benchmarks.fuzz_readers [--seconds 600] [FORMAT...]"""

import argparse
import time
import traceback
from random import Random

from tests.formats.fuzzing import check_versions, versions

from leadr.formats import FORMAT_NAMES


def fault(format: str, sources: list[str]) -> str | None:
    """Where the check failed, which tells one fault from another."""
    try:
        check_versions(format, sources)
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        if isinstance(error, KeyboardInterrupt):
            raise
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{frame.name}:{frame.lineno} {error!r}"[:120]
    return None


def shrink(format: str, source: str, wanted: str) -> str:
    size = len(source) // 2
    while size:
        at = 0
        while at < len(source):
            shorter = source[:at] + source[at + size :]
            if fault(format, [shorter]) == wanted:
                source = shorter
            else:
                at += size
        size //= 2
    return source


def fuzz(format: str, seconds: float, seed: int) -> int:
    random, count, found = Random(seed), 0, set()
    # Processor time, so that a busy machine does not cut the search short.
    end = time.process_time() + seconds
    while time.process_time() < end:
        sources = list(versions(format, random))
        count += len(sources)
        if (name := fault(format, sources)) and name not in found:
            found.add(name)
            alone = [shrink(format, one, name) for one in sources if fault(format, [one]) == name]
            print(f"{format}: {name}\n    {alone[:1] or sources!a}", flush=True)
    print(f"{format}: {count} inputs in {seconds:.0f} s, {len(found)} faults", flush=True)
    return len(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=FORMAT_NAMES)
    parser.add_argument("--seconds", type=float, default=600, help="of processor time, a format")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    faults = [fuzz(format, arguments.seconds, arguments.seed) for format in arguments.formats]
    raise SystemExit(any(faults))


if __name__ == "__main__":
    main()
