"""`leadr check` on input past and near its limits, under caps: python -m benchmarks.limits"""

import os
import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from leadr.limits import MAX_BYTES

LEADR = Path(sys.executable).with_name("leadr")
REFUSAL_SECONDS, REFUSAL_MEGABYTES = 5, 500
# Four times the text may cost this many times as much.
LINEAR = 5

DEPTH = 200_000
REFUSED = {
    "large.md": ("The ferry is late. " * (MAX_BYTES // 10), "5 MB"),
    "deep.md": ("> " * DEPTH + "Go.", "100 levels"),
    "deep.mdx": ("<A>\n" * DEPTH + "Go.\n" + "</A>\n" * DEPTH, "100 levels"),
    "deep.qmd": ("::: a\n" * DEPTH + "Go.\n" + ":::\n" * DEPTH, "100 levels"),
    "deep.rst": ("- " * DEPTH + "Go.", "100 levels"),
    "deep.tex": ("\\emph{" * DEPTH + "Go." + "}" * DEPTH, "100 levels"),
    "deep.adoc": ("====\n****\n" * DEPTH + "Go.", "100 levels"),
    "deep.org": ("#+begin_quote\n" * DEPTH + "Go.", "100 levels"),
    "deep.typ": ("#emph[" * DEPTH + "Go." + "]" * DEPTH, "100 levels"),
}
READ: dict[str, tuple[Callable[[int], str], int]] = {
    "a 1 MB line": (lambda size: "and so on " * (size // 10), 1_000_000),
    "50,000 headings": (lambda count: "## The next part\n\n" * count, 50_000),
    "one sentence 20,000 times": (lambda count: "The ferry is late again. " * count, 20_000),
}


class Run(NamedTuple):
    status: int
    errors: str
    seconds: float
    megabytes: float


def check(path: Path, source: str, seconds: int, megabytes: int) -> Run:
    """The kernel enforces the caps, on processor time and on writable memory."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6,) * 2)

    path.write_text(source, encoding="utf-8")
    command = [LEADR, "check", "--no-cache", path]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, preexec_fn=cap
    ) as process:
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    used = usage.ru_utime + usage.ru_stime
    return Run(os.waitstatus_to_exitcode(status), errors, used, usage.ru_maxrss / 1000)


def is_refused(path: Path, source: str, limit: str) -> bool:
    run = check(path, source, REFUSAL_SECONDS, REFUSAL_MEGABYTES)
    holds = run.status == 2 and limit in run.errors
    outcome = "refused" if holds else f"FAILED with status {run.status}"
    print(f"{path.name}: {outcome} in {run.seconds:.1f} s and {run.megabytes:.0f} MB")
    return holds


def is_linear(path: Path, name: str, text_of: Callable[[int], str], size: int) -> bool:
    quarter, whole = (check(path, text_of(each), 120, 2000) for each in (size // 4, size))
    holds = (
        whole.status in (0, 1)
        and whole.seconds < LINEAR * quarter.seconds
        and whole.megabytes < LINEAR * quarter.megabytes
    )
    print(
        f"{name}: {'read' if holds else 'FAILED'} in {whole.seconds:.1f} s and "
        f"{whole.megabytes:.0f} MB; a quarter in {quarter.seconds:.1f} s and "
        f"{quarter.megabytes:.0f} MB"
    )
    return holds


def main() -> None:
    with TemporaryDirectory() as folder:
        results = [is_refused(Path(folder, name), *case) for name, case in REFUSED.items()]
        results += [is_linear(Path(folder, "a.md"), name, *case) for name, case in READ.items()]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
