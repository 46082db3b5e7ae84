"""The public API with the shipped model, and the pages that describe it."""

import dataclasses
import doctest
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tests.handmade import analysis_of, applied

import leadr
from leadr.editing import insert_summary

ROOT = Path(__file__).parent.parent
API_PAGE = ROOT / "docs/python-api.md"
RANGE = ["line", "column", "end_line", "end_column"]
GERMAN = (
    "Die Fähre kam im letzten Winter oft zu spät im Hafen an. Wir haben deshalb die Gründe "
    "untersucht und schlagen drei Änderungen vor, die nicht viel kosten und schnell wirken. "
) * 4


def test_the_examples_in_the_manual_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(API_PAGE), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


def test_the_manual_lists_every_field_of_every_record():
    rows = dict(re.findall(r"^\| `(\w+)` \| (.*) \|$", API_PAGE.read_text("utf-8"), re.MULTILINE))
    records = [name for name in leadr.__all__ if dataclasses.is_dataclass(getattr(leadr, name))]
    assert "Report" in records
    for name in records:
        listed = rows[name].replace("range", ", ".join(RANGE)).replace("`", "").split(", ")
        assert listed == [field.name for field in dataclasses.fields(getattr(leadr, name))]


def test_the_manual_shows_a_summary_as_it_is_inserted():
    page = (ROOT / "docs/summaries.md").read_text("utf-8")
    shown = re.search(r"```markdown\n(.*?)```", page, re.DOTALL)[1]
    body = shown.splitlines()[4]
    analysis = analysis_of(f"# The canal\n\n{body}")
    assert applied(analysis.document, insert_summary(analysis, [1, 2])) == f"{shown}\n{body}"


def test_importing_loads_no_model_library():
    code = "import leadr, sys; print({'numpy', 'onnxruntime'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_sentences_are_located_in_code_points():
    report = leadr.analyze("# Trip\r\n\r\n🦊 We *left* at dawn. The rain\r\nfell all day.\r\n")
    assert [
        (each.text, each.line, each.column, each.end_line, each.end_column)
        for each in report.sentences
    ] == [("🦊 We left at dawn.", 3, 1, 3, 21), ("The rain fell all day.", 3, 22, 4, 14)]
    assert report.words == 9
    assert sum(report.sentences[0].position) == pytest.approx(1, abs=1e-3)


def test_a_report_is_plain_data():
    report = leadr.analyze((ROOT / "examples/draft.md").read_text("utf-8"))
    data = json.loads(json.dumps(dataclasses.asdict(report), allow_nan=False))
    copy = next(each for each in data["findings"] if each["code"] == "repetition")
    assert (copy["line"], copy["related"]["line"]) == (92, 24)
    assert sum(section["words"] for section in data["outline"]) == data["words"]


@pytest.mark.parametrize("text", ["", "```\nrun()\n```\n"])
def test_a_text_without_prose_has_an_empty_report(text):
    assert leadr.analyze(text) == leadr.Report(0, (), (), (), None, None)


def test_another_language_gets_a_notice():
    report = leadr.analyze(GERMAN)
    assert (report.findings, report.sentences, report.coherence) == ((), (), None)
    assert "English" in report.notice
    with pytest.raises(leadr.NoSummaryError, match="English"):
        leadr.document_vector(GERMAN)


@pytest.mark.parametrize(
    "options", [{"format": "word"}, {"sensitivity": "extreme"}, {"model": "no-such-bundle"}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(leadr.LeadrError, match=str(*options.values())):
        leadr.analyze("We sail at dawn.", **options)


def test_threads_get_the_same_results():
    texts = [f"The ferry left pier {n} at dawn. Rain fell on deck {n} all day." for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(leadr.analyze, texts)) == [leadr.analyze(text) for text in texts]


def test_bytes_are_refused():
    with pytest.raises(TypeError, match="decode"):
        leadr.analyze(b"We sail at dawn.")
