from pathlib import Path

import pytest
from tests.lsp.texts import BACKUPS, COOKING

import leadr
from leadr.model.location import SHIPPED

DRAFT = (Path(__file__).parents[1] / "examples/draft.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("model", SHIPPED)
@pytest.mark.parametrize("place", range(2, 10))
def test_a_recipe_is_off_topic_wherever_it_is_pasted(model, place):
    blocks = BACKUPS.split("\n\n")
    blocks.insert(place, COOKING)
    findings = leadr.analyze("\n\n".join(blocks), model=model).findings
    assert [finding.code for finding in findings if finding.text in COOKING] == ["off-topic"]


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
