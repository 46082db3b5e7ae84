from pathlib import Path

import pytest

import leadr
from leadr.model.location import SHIPPED

DRAFT = (Path(__file__).parents[1] / "examples/draft.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("model", SHIPPED)
def test_a_paragraph_about_baking_is_flagged_until_it_is_deleted(model):
    def baking(text):
        findings = leadr.analyze(text, model=model).findings
        return [finding.code for finding in findings if "sourdough" in finding.text]

    blocks = DRAFT.split("\n\n")
    assert baking(DRAFT) == ["off-topic"]
    assert baking("\n\n".join(block for block in blocks if "sourdough" not in block)) == []


@pytest.mark.parametrize("model", SHIPPED)
@pytest.mark.parametrize(
    "source",
    [
        "",
        "\n\n",
        "# A title",
        "And so they were all sent back again.",
        "```\nx = 1\n```",
        "- -",
        "...",
    ],
)
def test_next_to_no_text_gives_no_findings(model, source):
    assert leadr.analyze(source, model=model, sensitivity="high").findings == ()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("'", "’"),
        lambda text: "\n\n".join(block.replace("\n", " ") for block in text.split("\n\n")),
        lambda text: "---\nauthor: The harbour office\n---\n\n" + text,
    ],
)
def test_the_way_a_file_is_saved_changes_no_score(saved):
    def scores(text):
        return [(finding.code, finding.confidence) for finding in leadr.analyze(text).findings]

    assert scores(saved(DRAFT)) == scores(DRAFT) != []
