"""The tools that leadr is measured beside."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from connection import Connection
from measures import CAPABILITIES, Typist, peak_megabytes, start_up, timed, whole_process
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer

from leadr.document import Kind
from leadr.parsing import Parser

TOOLS = Path(__file__).resolve().parent.parent / ".tools" / "peers"


def find(program: str) -> str | None:
    if found := shutil.which(program):
        return found
    # conda-forge's Marksman is a script that expects its environment to have been activated.
    os.environ.update(
        CONDA_PREFIX=str(TOOLS),
        DOTNET_ROOT=str(TOOLS / "lib" / "dotnet"),
        DOTNET_CLI_TELEMETRY_OPTOUT="true",
    )
    return shutil.which(program, path=TOOLS / "bin")


def version(program: str) -> str:
    printed = subprocess.run([program, "--version"], capture_output=True, text=True, check=True)
    return printed.stdout.split()[-1].partition("+")[0]


def lexrank(text: str) -> float:
    """It is handed the sentences already split, and its imports are not timed."""
    tokenizer = SimpleNamespace(to_words=re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*").findall)
    blocks = Parser().parse(text, "markdown").paragraphs
    document = ObjectDocumentModel(
        Paragraph([Sentence(sentence.text, tokenizer) for sentence in block.sentences])
        for block in blocks
        if block.kind is not Kind.HEADING
    )
    return timed(lambda: LexRankSummarizer()(document, 3))


def marksman(program: str, file: Path) -> dict[str, float]:
    """It publishes only changed diagnostics, so we wait for its document symbols."""
    command, uri, text = [program, "server"], file.as_uri(), file.read_text()
    with Connection(command, stderr=subprocess.DEVNULL) as server:
        server.initialize(None, CAPABILITIES)

        def symbols() -> None:
            server.request("textDocument/documentSymbol", {"textDocument": {"uri": uri}})

        def opening() -> None:
            server.open(uri, text)
            symbols()

        def editing() -> None:
            typist.edit()
            symbols()

        typist = Typist(server, uri, text)
        first = timed(opening)
        edit = median(timed(editing) for _ in range(30))
        megabytes = peak_megabytes(server.process)
    start = median(start_up(command) for _ in range(3))
    return {"start": start, "first": first, "edit": edit, "megabytes": megabytes}


def vale(program: str, file: Path) -> float:
    """With its built-in style only."""
    settings = file.with_name("vale.ini")
    settings.write_text("[*.md]\nBasedOnStyles = Vale\n")
    command = program, "--no-exit", "--no-global", "--config", settings, file
    return median(whole_process(*command) for _ in range(3))
