"""What is timed, in leadr's real server process and in its peers. Times are in seconds."""

import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import psutil
from connection import LEADR_LSP, Connection, Json

from leadr.document import Kind
from leadr.parsing import Parser

EMPTY_SERVER = (
    sys.executable,
    "-c",
    "from pygls.lsp.server import LanguageServer; LanguageServer('empty', '0').start_io()",
)
CAPABILITIES = {
    "general": {"positionEncodings": ["utf-32"]},
    "window": {"workDoneProgress": True},
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}},
}
NOTE = (
    "The ferry leaves at dawn. It calls at two islands, and it is back before the evening tide.\n"
)
# A 95th percentile needs more edits than a median.
EDITS, EDITS_FOR_MEDIAN = 100, 21
IDLE_SECONDS = 2


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def by_turns(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """The median of each, taken in turn so that all meet the same load, after a warm-up round."""
    _, *times = [[measure() for measure in measures] for _ in range(rounds + 1)]
    return [median(column) for column in zip(*times, strict=True)]


def start_up(command: Sequence[str] = LEADR_LSP) -> float:
    start = time.perf_counter()
    with Connection(command, stderr=subprocess.DEVNULL) as server:
        server.initialize()
        return time.perf_counter() - start


def whole_process(*command: str | Path, allowed: Sequence[int] = (0,)) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in allowed:
        raise SystemExit(f"{command[0]} failed: {done.stderr or done.stdout}")
    return time.perf_counter() - start


def peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    """From /proc, as `getrusage` would count this process's size into its child's."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


class Typist:
    """Changes one word at a time, all over a text, each time into a sentence that is new."""

    def __init__(self, server: Connection, uri: str, text: str) -> None:
        self.server, self.uri, self.version = server, uri, 1
        self._lines = text.split("\n")
        self._chance = random.Random(0)
        self._words = sorted(set(re.findall(r"(?<= )[a-z]{4,9}(?= )", text)))
        document = Parser().parse(text, "markdown")
        bodies = (block for block in document.paragraphs if block.kind is Kind.BODY)
        starts = (document.lines.line(block.span.start) - 1 for block in bodies)
        self._targets = [line for line in starts if self._plain_words(line)]

    def edit(self) -> None:
        line = self._chance.choice(self._targets)
        old = self._chance.choice(self._plain_words(line))
        new = self._chance.choice(
            [word for word in self._chance.sample(self._words, 2) if word != old[0]]
        )
        self.replace(line, old.start(), old.end(), new)

    def replace(self, line: int, start: int, end: int, new: str) -> None:
        self._lines[line] = self._lines[line][:start] + new + self._lines[line][end:]
        self.version += 1
        self.server.change(self.uri, self.version, {"range": _range(line, start, end), "text": new})

    def insert_at_end(self, text: str) -> None:
        end = len(self._lines[-1])
        self.replace(len(self._lines) - 1, end, end, text)

    def edit_and_wait(self) -> list[Json]:
        self.edit()
        diagnostics = self.server.diagnostics(self.uri, self.version)
        self.server.inbox.clear()
        return diagnostics

    def cursor(self) -> Json:
        return _range(self._chance.choice(self._targets), 1, 1)

    def _plain_words(self, line: int) -> list[re.Match[str]]:
        return list(re.finditer(r"(?<= )[a-z]{4,9}(?= )", self._lines[line]))


@dataclass
class Session:
    """One text in a server of its own."""

    first: float
    edits: list[float]
    megabytes: float
    # Seconds that a short note took to be analysed while the first analysis ran, if it did.
    meanwhile: float | None = None
    progress_shown: bool = False
    idle: float = 0
    requests: dict[str, float] = field(default_factory=dict)


def session(model: str, file: Path, with_note: bool = False, in_full: bool = False) -> Session:
    uri, text = file.as_uri(), file.read_text()
    with Connection() as server:
        server.initialize({"model": model, "debounceMs": 0}, CAPABILITIES)
        server.open("untitled:warm-up", NOTE)
        if notice := server.notification("leadr/analysed")["notice"]:
            raise SystemExit(notice)

        start = time.perf_counter()
        server.open(uri, text)
        meanwhile = _note_meanwhile(server, uri) if with_note else None
        if notice := server.notification("leadr/analysed", uri=uri)["notice"]:
            raise SystemExit(notice)
        first = time.perf_counter() - start
        shown = any(message.get("method") == "$/progress" for message in server.inbox)

        typist = Typist(server, uri, text)
        edits = [timed(typist.edit_and_wait) for _ in range(EDITS if in_full else EDITS_FOR_MEDIAN)]
        requests = _requests(typist) if in_full else {}
        idle = _idle_cpu(server) if in_full else 0
        return Session(
            first, edits, peak_megabytes(server.process), meanwhile, shown, idle, requests
        )


def _note_meanwhile(server: Connection, book: str) -> float | None:
    server.wait_for(
        lambda sent: (
            sent.get("method") in ("$/progress", "textDocument/publishDiagnostics")
            and sent["params"].get("uri", book) == book
        )
    )
    start = time.perf_counter()
    server.open("untitled:note", NOTE.replace("ferry", "mail boat"))
    server.request("textDocument/documentSymbol", {"textDocument": {"uri": "untitled:note"}})
    server.diagnostics("untitled:note", 1)
    seconds = time.perf_counter() - start
    return None if any(sent["params"].get("uri") == book for sent in server.inbox) else seconds


def _requests(typist: Typist) -> dict[str, float]:
    """Each is the first request after an edit, so it gains nothing from an earlier one."""
    document, own = {"textDocument": {"uri": typist.uri}}, {"uri": typist.uri}
    menu = document | {"context": {"diagnostics": []}}
    requests: dict[str, Callable[[Json], tuple[str, Json]]] = {
        "code actions in prose": lambda _: (
            "textDocument/codeAction",
            menu | {"range": typist.cursor()},
        ),
        "code actions on a finding": lambda at: ("textDocument/codeAction", menu | {"range": at}),
        "hover on a finding": lambda at: (
            "textDocument/hover",
            document | {"position": at["start"]},
        ),
        "document symbols": lambda _: ("textDocument/documentSymbol", document),
        "code lenses": lambda _: ("textDocument/codeLens", document),
        "summary of a section": lambda at: ("leadr/summarize", own | {"range": at}),
        "summary of the document": lambda _: ("leadr/summarize", own),
        "`leadr/map`": lambda _: ("leadr/map", own),
    }
    # So that there is a finding to ask about, whatever the model makes of the text.
    said = "The lighthouse keeper rows across the bay for bread and lamp oil on Fridays."
    typist.insert_at_end(f"\n# The light\n\n{said} {NOTE}\nThe crossing takes an hour. {said}\n")

    def once(request: Callable[[Json], tuple[str, Json]], turn: int) -> float:
        diagnostics = typist.edit_and_wait()
        asked = request(diagnostics[turn % len(diagnostics)]["range"])
        return timed(partial(typist.server.request, *asked))

    return {
        name: median(once(request, turn) for turn in range(9)) for name, request in requests.items()
    }


def _idle_cpu(server: Connection) -> float:
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    return float(sum(process.cpu_times()[:2]) - before)


def runtime_share(model: str, text: str) -> float:
    """Of a first analysis on one thread, so that the parts add up."""
    from leadr.analysis import Analyzer
    from leadr.model.bundle import load_bundle
    from leadr.model.encoder import limit_threads

    limit_threads(1)
    bundle = load_bundle(model)
    Analyzer(bundle).analyze(NOTE)
    # Imported after leadr.model, which switches its telemetry off.
    from onnxruntime import InferenceSession

    inside, run = 0.0, InferenceSession.run

    def counted(*arguments: Any) -> Any:
        nonlocal inside
        start = time.perf_counter()
        result = run(*arguments)
        inside += time.perf_counter() - start
        return result

    with patch.object(InferenceSession, "run", counted):
        total = timed(lambda: Analyzer(bundle).analyze(text))
    return inside / total


def _range(line: int, start: int, end: int) -> Json:
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
