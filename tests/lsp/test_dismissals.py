import json

from tests.lsp.editor import capabilities
from tests.lsp.texts import COPIED, REPEATING


def flagged(editor, name="draft.md"):
    document = editor.document(REPEATING, name)
    assert "repetition" in document.codes()
    return document


def test_a_dismissal_survives_edits_and_a_restart(editor, new_editor):
    document = flagged(editor)
    document.run("Dismiss", document.cursor_at(COPIED))
    assert "repetition" not in document.codes()
    document.replace("## Why", "Read this first.\n\n## Why")
    assert "repetition" not in document.codes()

    later = new_editor()
    later.initialize(None, capabilities())
    assert "repetition" not in later.document(REPEATING, "draft.md").codes()


def test_a_dismissal_is_undone_in_place(editor):
    document = flagged(editor)
    document.run("Dismiss", document.cursor_at(COPIED))
    document.diagnostics()
    document.run("Undo the dismissal here", document.cursor_at(COPIED))
    assert "repetition" in document.codes()


def test_undoing_all_leaves_the_dismissals_of_other_documents(editor):
    first, second = flagged(editor, "first.md"), flagged(editor, "second.md")
    for document in first, second:
        document.run("Dismiss", document.cursor_at(COPIED))
        document.diagnostics()
    first.run("Undo all dismissals", first.cursor_at("The whole restore"))
    assert "repetition" in first.codes()
    stored = json.loads((editor.folder / ".leadr-dismissed.json").read_text())
    assert [entry["path"] for entry in stored["dismissed"]] == ["second.md"]


def test_turning_a_rule_off_clears_it_from_every_open_document(editor):
    first, second = flagged(editor, "first.md"), flagged(editor, "second.md")
    first.run("Turn off repetition", first.cursor_at(COPIED))
    assert "repetition" not in first.codes() + second.codes()
    assert 'repetition = "off"' in (editor.folder / ".leadr.toml").read_text()


def test_the_writer_hears_if_the_editor_keeps_the_rule_on(editor):
    editor.configure(rules={"repetition": "warning"})
    document = flagged(editor)
    document.run("Turn off repetition", document.cursor_at(COPIED))
    [message] = editor.messages()
    assert "editor's settings turn it on" in message


def test_a_damaged_file_is_named_once_and_left_alone(editor):
    file = editor.folder / ".leadr-dismissed.json"
    file.write_text("{ half")
    document = flagged(editor)
    [warning] = editor.messages()
    assert str(file) in warning
    document.run("Dismiss", document.cursor_at(COPIED))
    assert file.read_text() == "{ half"


def test_an_unsaved_document_outside_any_folder_says_why_it_cannot_dismiss(editor):
    document = editor.document(REPEATING, uri="untitled:loose")
    document.run("Dismiss", document.cursor_at(COPIED))
    [message] = editor.messages()
    assert message.startswith("Save the document first")
