import signal
import stat

import pyromark
import pytest
from benchmarks.connection import RefusedError
from tests.lsp.editor import capabilities
from tests.lsp.texts import BACKUPS, REPEATING

from leadr.lsp.preview import Preview, literal


def shown(editor, document):
    editor.execute("leadr.showSummary", uri=document.uri)
    return editor.shown_file()


def test_there_is_one_private_file_and_it_is_never_analysed(editor):
    document = editor.document(BACKUPS)
    file = shown(editor, document)
    assert shown(editor, document) == file
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert stat.S_IMODE(file.parent.stat().st_mode) == 0o700
    with pytest.raises(RefusedError, match="does not read"):
        editor.document(REPEATING, uri=file.as_uri()).map()


def test_helix_gets_a_new_name_each_time_and_a_signal_removes_the_folder(new_editor):
    editor = new_editor()
    editor.initialize(None, capabilities(), clientInfo={"name": "helix"})
    document = editor.document("The tide came in. The boats rose with it.")
    first, second = shown(editor, document), shown(editor, document)
    assert list(first.parent.iterdir()) == [second] != [first]
    editor.process.send_signal(signal.SIGTERM)
    editor.process.wait()
    assert not first.parent.exists()


def test_shutdown_removes_the_folder(new_editor):
    editor = new_editor()
    editor.initialize(None, capabilities())
    file = shown(editor, editor.document("The tide came in. The boats rose with it."))
    editor.request("shutdown")
    assert not file.parent.exists()


def test_the_writer_is_told_the_path_if_the_editor_does_not_open_it(editor, monkeypatch):
    monkeypatch.setattr(editor, "answer", lambda *_: {"success": False})
    file = shown(editor, editor.document(BACKUPS))
    [message] = editor.messages()
    assert str(file) in message


def test_the_folder_is_made_again_if_a_cleaner_took_it():
    preview = Preview()
    preview.write("first", rename=False)
    preview.remove()
    assert preview.write("second", rename=False).read_text() == "second"
    preview.remove()


def test_the_writers_text_stays_text():
    hostile = "# <img src=x> ![a](b.png) [c](d) *e* `f` \x1b[31m &lt;"
    events = pyromark.events(literal(hostile), merge_text=True)
    text = hostile.replace("\x1b", " ")
    assert list(events) == [{"Start": "Paragraph"}, {"Text": text}, {"End": "Paragraph"}]
