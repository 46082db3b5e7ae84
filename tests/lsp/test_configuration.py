import pytest
from benchmarks.connection import RefusedError
from tests.lsp.editor import capabilities
from tests.lsp.texts import BACKUPS, COPIED, REPEATING

from leadr.lsp.editor_settings import EditorSettings, from_change, from_options

ERROR, WARNING, INFORMATION, HINT = 1, 2, 3, 4


def severity(document):
    return document.finding("repetition")["severity"]


def test_a_change_applies_at_once_and_null_restores_the_defaults(editor):
    document = editor.document(REPEATING)
    assert severity(document) == INFORMATION
    editor.configure(rules={"repetition": "error"})
    assert severity(document) == ERROR
    editor.notify("workspace/didChangeConfiguration", {"settings": None})
    assert severity(document) == INFORMATION
    assert editor.messages() == []


@pytest.mark.parametrize(
    ("settings", "name"),
    [({"sensitivity": 7}, "sensitivity"), ({"debounceMs": "x"}, "debounceMs"), ({"hue": 1}, "hue")],
)
def test_a_bad_setting_gives_one_warning_and_work_goes_on(editor, settings, name):
    editor.configure(**settings)
    document = editor.document(BACKUPS)
    document.replace("the vault.", f"the vault. {COPIED}")
    assert "repetition" in document.codes()
    [warning] = editor.messages()
    assert name in warning


def test_without_file_watching_a_project_file_is_noticed_at_an_edit_a_save_or_a_request(editor):
    document = editor.document(REPEATING)
    assert severity(document) == INFORMATION
    for level, expected, act in [
        ("hint", HINT, lambda: document.replace("every month", "every week")),
        ("error", ERROR, document.save),
        ("warning", WARNING, document.map),
    ]:
        (editor.folder / ".leadr.toml").write_text(f'[rules]\nrepetition = "{level}"\n')
        act()
        assert severity(document) == expected


def test_an_excluded_file_has_no_findings(editor):
    (editor.folder / ".leadr.toml").write_text('exclude = ["vendor/"]\n')
    document = editor.document(REPEATING, "vendor/theirs.md")
    assert document.diagnostics() == []
    with pytest.raises(RefusedError, match="exclude"):
        document.map()


def test_on_save_findings_wait_for_the_save(editor):
    editor.configure(run="save")
    document = editor.document(BACKUPS)
    document.diagnostics()
    document.replace("the vault.", f"the vault. {COPIED}")
    assert document.map()["findings"]
    assert editor.sent("textDocument/publishDiagnostics") == []
    document.save()
    assert "repetition" in document.codes()


def test_on_request_findings_wait_for_the_action(editor):
    editor.configure(run="request")
    document = editor.document(REPEATING)
    document.save()
    assert document.map()["findings"]
    assert editor.sent("textDocument/publishDiagnostics") == []
    assert document.actions(document.cursor_at(COPIED), only=["quickfix"]) == {}
    document.run("Check structure now", document.cursor_at("The whole restore"))
    assert "repetition" in document.codes()
    document.replace("every month", "every week")
    assert "Dismiss this finding" in document.actions(document.cursor_at(COPIED))


def test_each_folder_has_its_own_settings_and_files_are_watched(new_editor, tmp_path):
    editor = new_editor()
    folders = [{"uri": (tmp_path / name).as_uri(), "name": name} for name in ("a", "a/b", "c")]
    levels = ["error", "warning", "hint"]
    for folder, level in zip(folders, levels, strict=True):
        editor.configuration[folder["uri"]] = {"rules": {"repetition": level}}
    watching = {"dynamicRegistration": True}
    able = capabilities(
        configuration=True, didChangeWatchedFiles=watching, codeLens={"refreshSupport": True}
    )
    editor.initialize({"debounceMs": 0}, able, workspaceFolders=folders[:2])

    outer, inner, other = (editor.document(REPEATING, f"{one['name']}/x.md") for one in folders)
    assert [severity(outer), severity(inner), severity(other)] == [ERROR, WARNING, INFORMATION]

    event = {"added": [folders[2]], "removed": [folders[1]]}
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    assert [severity(inner), severity(other)] == [ERROR, HINT]

    editor.configuration[folders[2]["uri"]] = None
    editor.notify("workspace/didChangeConfiguration", {"settings": None})
    assert severity(other) == INFORMATION

    [registration] = editor.notification("client/registerCapability")["registrations"]
    assert {"globPattern": "**/.leadr.toml"} in registration["registerOptions"]["watchers"]
    file = tmp_path / "c" / ".leadr.toml"
    file.write_text('code-lens = false\n[rules]\nrepetition = "off"\n')
    editor.notify(
        "workspace/didChangeWatchedFiles", {"changes": [{"uri": file.as_uri(), "type": 1}]}
    )
    assert "repetition" not in other.codes()
    assert len(editor.sent("workspace/codeLens/refresh")) == 1


@pytest.mark.parametrize(
    "settings",
    [
        {"leadr": {"sensitivity": "high"}, "pylsp": {}},
        {"sensitivity": "high"},
        {"leadr.sensitivity": "high", "ltex": {"language": "en"}},
    ],
)
def test_each_editors_way_of_pushing_settings(settings):
    assert from_change(settings) == {"sensitivity": "high"}


def test_sources_are_laid_over_one_another_key_by_key():
    editor = EditorSettings()
    editor.initial = from_options({"leadr": {"run": "save", "rules": {"misplaced": "off"}}})
    editor.pushed = {"run": None, "rules": {"off-topic": "hint"}}
    editor.pulled = {None: []}
    config = editor.config(None)
    assert config.warnings == ()
    assert config.settings.run == "save"
    assert (config.settings.rules["misplaced"], config.settings.rules["off-topic"]) == (
        "off",
        "hint",
    )
