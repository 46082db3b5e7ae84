"""A long first analysis. The book is far too long to be finished before a test closes it."""

import pytest
from benchmarks.connection import RefusedError
from tests.lsp.texts import REPEATING, distinct_sentences

from leadr.lsp.draft import LONG_ANALYSIS

REQUEST_CANCELLED = -32800


def progress(editor, kind):
    def matches(message):
        return message.get("method") == "$/progress" and message["params"]["value"]["kind"] == kind

    return editor.wait_for(matches)["params"]


@pytest.fixture
def book(editor, request):
    document = editor.document(distinct_sentences(10_000, request.node.name[5:14]), "book.md")
    assert "book.md" in progress(editor, "begin")["value"]["title"]
    return document


def test_other_documents_are_served_meanwhile_and_closing_ends_the_bar(editor, book):
    note = editor.document(REPEATING)
    assert "repetition" in note.codes()
    assert "Summarize section" in note.actions(note.cursor_at("The whole restore"))
    assert editor.sent("textDocument/publishDiagnostics") == []
    waiting = editor.start("textDocument/documentSymbol", book.id)
    book.close()
    progress(editor, "end")
    assert editor.result(waiting) == []


def test_waiting_requests_can_be_cancelled_one_by_one(editor, book):
    cancelled, kept = (editor.start("leadr/map", {"uri": book.uri}) for _ in range(2))
    editor.notify("$/cancelRequest", {"id": cancelled})
    with pytest.raises(RefusedError) as refused:
        editor.result(cancelled)
    assert refused.value.code == REQUEST_CANCELLED
    editor.change(book.uri, 2, {"text": REPEATING})
    assert editor.result(kept)["version"] == 2


def test_a_position_in_a_text_that_has_since_changed_gets_no_actions(editor, book):
    params = book.id | {"range": book.range(0, 0), "context": {"diagnostics": []}}
    waiting = editor.start("textDocument/codeAction", params)
    editor.messages()
    editor.change(book.uri, 2, {"text": REPEATING})
    assert editor.result(waiting) == []
    assert editor.diagnostics(book.uri, 2)
    assert editor.sent("textDocument/publishDiagnostics") == []


def test_the_first_analysis_reports_progress_and_a_long_paste_does_not(editor):
    document = editor.document(distinct_sentences(LONG_ANALYSIS, "ferry"))
    document.diagnostics()
    token = editor.notification("window/workDoneProgress/create")["token"]
    assert progress(editor, "begin")["token"] == progress(editor, "end")["token"] == token
    editor.inbox.clear()
    editor.change(document.uri, 2, {"text": distinct_sentences(LONG_ANALYSIS, "tram")})
    editor.diagnostics(document.uri, 2)
    assert editor.sent("window/workDoneProgress/create") == editor.sent("$/progress") == []


def test_a_short_document_shows_no_bar(editor):
    editor.document(distinct_sentences(10, "barge")).diagnostics()
    assert editor.sent("window/workDoneProgress/create") == []
