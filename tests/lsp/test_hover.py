from tests.lsp.texts import COPIED, REPEATING

from leadr.lsp.hover import bar_chart
from leadr.rule_pages import why


def hover(document, text):
    position = document.cursor_at(text)["start"]
    return document.editor.request("textDocument/hover", document.id | {"position": position})


def test_a_finding_explains_itself_with_a_chart(editor):
    document = editor.document(REPEATING)
    result = hover(document, COPIED)
    assert result["range"] == document.finding("repetition")["range"]
    assert why("repetition") in result["contents"]["value"]
    assert "```text\nopening " in result["contents"]["value"]


def test_ordinary_prose_has_no_hover(editor):
    assert hover(editor.document(REPEATING), "of that time") is None


def test_the_chart_shows_a_peak_and_does_not_invent_one():
    assert bar_chart([0.7, 0.3, *[0.0] * 9]) == f"opening ██▄▄{'▁' * 18} close"
    assert bar_chart([1 / 11] * 11) == f"opening {'▄' * 22} close"
