import pytest
from tests.lsp.editor import CODECS
from tests.lsp.texts import BACKUPS, COPIED, REPEATING


@pytest.mark.parametrize("encoding", CODECS)
def test_a_fix_is_one_edit_of_the_current_version(editor, encoding):
    def saved(text):
        return text.replace("A stolen", "A 🦉 stolen").replace("\n", "\r\n")

    editor.configure(debounceMs=600_000)
    document = editor.document(saved(REPEATING))
    document.replace("# Backing up", "# Backing  up")
    document.run("Remove", document.cursor_at(COPIED))
    assert document.text == saved(BACKUPS).replace("# Backing up", "# Backing  up")


def test_a_findings_actions_are_quick_fixes_that_name_it(editor):
    document = editor.document(REPEATING)
    found = document.finding("repetition")
    actions = document.actions(found["range"], only=["quickfix"])
    assert list(actions)[1:] == [
        "Show line 5",
        "Dismiss this finding",
        "Ignore this finding with a comment",
        "Turn off repetition in this project",
    ]
    for action in actions.values():
        assert (action["kind"], action["diagnostics"]) == ("quickfix", [found])


def test_the_finding_that_the_editor_names_is_served_from_anywhere_on_its_line(editor):
    document = editor.document(REPEATING)
    cursor = document.cursor_at("The backup job encrypts")
    assert "Dismiss this finding" not in document.actions(cursor)
    named = document.actions(cursor, diagnostics=[document.finding("repetition")])
    assert "Dismiss this finding" in named


def test_several_findings_are_told_apart(editor):
    again = "The job keeps each copy for thirty days and then deletes it."
    document = editor.document(
        REPEATING.replace("across the network.", f"across the network. {again}")
    )
    titles = document.actions(document.range(0, len(document.text)))
    assert {f"Dismiss this finding (repetition, line {line})" for line in (9, 17)} <= titles.keys()


def test_showing_the_other_place(editor):
    document = editor.document(REPEATING)
    document.run("Show line", document.cursor_at(COPIED))
    shown = editor.notification("window/showDocument", uri=document.uri)
    assert document.span(shown["selection"])[0] == REPEATING.index(COPIED)


def test_a_comment_silences_the_finding(editor):
    document = editor.document(REPEATING)
    document.run("Ignore this finding", document.cursor_at(COPIED))
    assert "<!-- leadr: ignore repetition -->" in document.text
    assert "repetition" not in document.codes()


def test_only_the_kinds_asked_for_are_offered(editor):
    document = editor.document(REPEATING)
    cursor = document.cursor_at(COPIED)
    kinds = {action["kind"] for action in document.actions(cursor, only=["refactor"]).values()}
    assert kinds == {"refactor"}
    assert document.actions(cursor, only=["source.fixAll"]) == {}
