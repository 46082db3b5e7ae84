"""Commands run in an empty project. `planted` stands in for the model, so output is exact."""

import shlex
from dataclasses import fields

import numpy as np
import pytest
from click.testing import CliRunner

from leadr.analysis import Analysis
from leadr.cli import main
from leadr.findings import Finding, Related
from leadr.parsing import Parser
from leadr.predictions import QUANTILES, Predictions
from leadr.workspace.sources import Source


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("LEADR_CACHE_DIR", str(tmp_path / "cache"))
    for name in "NO_COLOR", "FORCE_COLOR":
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def leadr():
    def run(arguments, stdin=None):
        return CliRunner().invoke(main, shlex.split(arguments), stdin, catch_exceptions=False)

    return run


@pytest.fixture
def planted(monkeypatch):
    """A sentence with "soup" is off-topic, one with "Finally" is misplaced, and one with "key" is
    key. Gives the names of the files analysed so far."""
    analysed = []

    def analyze(source, text):
        analysed.append(source.name)
        document = Parser().parse(text, source.markup, source.macros(text))
        return Analysis(document, _predictions(document), tuple(_findings(document)), (), None)

    monkeypatch.setattr(Source, "analyze", analyze)
    return analysed


def _findings(document):
    for row, sentence in enumerate(document.sentences):
        where = sentence.text, document.span_of(row)
        if "soup" in sentence.text:
            yield Finding("off-topic", "This does not belong.", *where, 0.6, range(row, row + 1))
        if "Finally" in sentence.text:
            end = Related(document.span_of(len(document.sentences) - 1), "It fits after this.")
            yield Finding("misplaced", "This fits later.", *where, 0.9, range(row, row + 1), end)


def _predictions(document):
    count = len(document.sentences)
    unit = np.eye(max(count, QUANTILES), 64, dtype=np.float32)[:count]
    columns = {field.name: np.zeros(count, np.float32) for field in fields(Predictions)}
    columns["meaning"] = list(unit.astype(np.float16))
    columns["position"] = unit[:, :QUANTILES]
    columns["key"] = np.array(["key" in one.text for one in document.sentences], np.float32)
    return Predictions(**columns)
