from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from benchmarks.connection import RefusedError
from tests.lsp.texts import BACKUPS, COOKING, COPIED, GERMAN, REPEATING

from leadr.limits import MAX_BYTES


def test_a_diagnostic_names_its_rule_its_page_and_the_other_place(editor):
    document = editor.document(REPEATING)
    found = document.finding("repetition")
    assert (found["source"], found["severity"]) == ("leadr", 3)
    assert document.span(found["range"])[0] == REPEATING.rindex(COPIED)
    page = Path(unquote(urlparse(found["codeDescription"]["href"]).path))
    assert "repetition" in page.read_text()
    [related] = found["relatedInformation"]
    assert related["location"]["uri"] == document.uri
    assert document.span(related["location"]["range"])[0] == REPEATING.index(COPIED)


def test_a_pasted_recipe_is_flagged_until_it_is_deleted(editor):
    document = editor.document(BACKUPS)
    before = document.diagnostics()
    document.replace("The backup job encrypts", f"{COOKING}\n\nThe backup job encrypts")
    assert document.text_in(document.finding("off-topic")["range"]) in COOKING
    document.replace(f"{COOKING}\n\n", "")
    assert document.diagnostics() == before


def test_closing_clears_the_findings(editor):
    document = editor.document(REPEATING)
    assert document.diagnostics()
    document.close()
    assert editor.diagnostics(document.uri, None) == []


def test_each_publication_announces_a_new_map(editor):
    document = editor.document(REPEATING)
    assert editor.notification("leadr/analysed") == {
        "uri": document.uri,
        "version": 1,
        "findings": len(document.diagnostics()),
        "words": document.map()["words"],
        "notice": None,
    }


def test_of_a_burst_of_edits_only_the_newest_is_published(editor):
    editor.configure(debounceMs=600_000)
    document = editor.document(BACKUPS)
    document.diagnostics()
    for _ in range(100):
        document.replace("every month", "every  month")
        document.replace("every  month", "every month")
    editor.configure(debounceMs=0)
    document.diagnostics()
    assert editor.sent("textDocument/publishDiagnostics") == []


@pytest.mark.parametrize("text", ["", "One sentence is here.", "```\nmake backup\n```\n"])
def test_next_to_no_prose_gives_no_findings_and_no_message(editor, text):
    assert editor.document(text).diagnostics() == []
    assert editor.messages() == []


def test_another_language_gets_one_notice(editor):
    document = editor.document(GERMAN, "zug.md")
    assert document.diagnostics() == []
    document.replace("Hamburg", "Bremen")
    assert document.diagnostics() == []
    [notice] = editor.messages()
    assert "zug.md" in notice
    assert "English" in notice
    assert "English" in document.map()["notice"]


def test_a_document_that_opts_out_gets_no_notice(editor):
    assert editor.document(f"<!-- leadr: ignore-file -->\n\n{GERMAN}").diagnostics() == []
    assert editor.messages() == []


def test_a_document_past_the_limit_gets_one_message_and_is_read_once_it_is_cut(editor):
    document = editor.document("word " * (MAX_BYTES // 5 + 1), uri="untitled:huge")
    assert document.diagnostics() == []
    document.apply([{"range": document.range(0, 0), "newText": "A "}])
    assert document.diagnostics() == []
    [message] = editor.messages()
    assert "5 MB" in message
    assert document.actions(document.range(0, 0)) == {}
    editor.change(document.uri, 3, {"text": REPEATING})
    assert editor.diagnostics(document.uri, 3)


def test_a_damaged_bundle_gets_one_message_for_all_documents(editor, tmp_path):
    (tmp_path / "manifest.json").write_text("{ half a manif")
    editor.configure(model=str(tmp_path))
    first, second = editor.document(REPEATING), editor.document(REPEATING)
    assert first.diagnostics() == second.diagnostics() == []
    [message] = editor.messages()
    assert str(tmp_path) in message
    with pytest.raises(RefusedError, match=str(tmp_path)):
        first.map()
    editor.configure()
    assert "repetition" in first.codes()


def test_a_lone_surrogate_is_survived(editor):
    assert "repetition" in editor.document(REPEATING.replace("Every", "Ev\ud83dery")).codes()
