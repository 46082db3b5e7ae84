"""Edits, opens and closes in one server process, and fails unless its memory stays flat."""

import argparse
import sys
from pathlib import Path

import psutil
from connection import Connection
from measures import CAPABILITIES, Typist
from prose import prose
from rich.console import Console
from rich.progress import track

ROUNDS = 10
ALLOWED_GROWTH = 0.05


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="prose (default: Python's own docs)")
    parser.add_argument("--model", default="default")
    parser.add_argument("--edits", type=int, default=10_000)
    parser.add_argument("--opens", type=int, default=500)
    arguments = parser.parse_args()
    text = prose([1000], arguments.folder)[1000]

    with Connection() as server:
        server.initialize({"model": arguments.model, "debounceMs": 0}, CAPABILITIES)
        server.open("untitled:draft", text)
        typist = Typist(server, "untitled:draft", text)
        sizes = []
        for round in track(range(ROUNDS), "Soaking", console=Console(stderr=True)):
            for _ in range(arguments.edits // ROUNDS):
                typist.edit_and_wait()
            for number in range(arguments.opens // ROUNDS):
                _visit(server, f"untitled:{round}-{number}", text)
            sizes.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)

    growth = sizes[-1] / sizes[0] - 1
    print(f"{arguments.edits:,} edits, and {arguments.opens:,} opens and closes.")
    print("Memory after each tenth, in MB:", *(f"{size:.0f}" for size in sizes))
    print(f"It grew by {growth:.1%}, and {ALLOWED_GROWTH:.0%} is allowed.")
    sys.exit(growth > ALLOWED_GROWTH)


def _visit(server: Connection, uri: str, text: str) -> None:
    server.open(uri, text)
    if notice := server.notification("leadr/analysed", uri=uri)["notice"]:
        raise SystemExit(notice)
    server.request("leadr/map", {"uri": uri})
    server.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
    server.diagnostics(uri, None)
    server.inbox.clear()


if __name__ == "__main__":
    main()
