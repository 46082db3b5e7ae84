import pytest
from tests.lsp.editor import Editor, capabilities


@pytest.fixture(scope="session")
def shared_editors():
    """One server for each position encoding, as starting one costs more than most tests do."""
    editors = {}

    def editor_for(encoding):
        if encoding not in editors:
            editors[encoding] = Editor()
            editors[encoding].initialize({"debounceMs": 0}, capabilities(encoding))
        return editors[encoding]

    yield editor_for
    for editor in editors.values():
        editor.close()


@pytest.fixture
def encoding():
    return "utf-16"


@pytest.fixture
def editor(shared_editors, encoding, tmp_path):
    editor = shared_editors(encoding)
    editor.folder = tmp_path
    yield editor
    for document in list(editor.documents.values()):
        document.close()
    editor.configure()
    editor.messages()
    editor.inbox.clear()


@pytest.fixture
def new_editor(tmp_path):
    """Starts servers of the test's own, not yet initialized."""
    editors = []

    def start(**popen):
        editors.append(Editor(**popen))
        editors[-1].folder = tmp_path
        return editors[-1]

    yield start
    for editor in editors:
        editor.close()
