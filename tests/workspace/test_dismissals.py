import subprocess
import sys
from typing import NamedTuple

import pytest
from tests.workspace.trees import write

from leadr.errors import LeadrError
from leadr.workspace.config import resolve
from leadr.workspace.dismissals import FILE_NAME, Dismissals


class Found(NamedTuple):
    code: str
    text: str


SOUP = Found("off-topic", 'The café\'s "soup" is cold.')


@pytest.fixture
def project(tmp_path):
    return write(tmp_path, {".git/HEAD": "", "docs/a.md": "", "docs/b.md": ""})


def test_a_dismissal_is_one_line_of_a_versioned_file_and_can_be_undone(project):
    for _ in range(2):
        resolve(project / "docs/a.md").dismiss(*SOUP)
    assert (project / FILE_NAME).read_text(encoding="utf-8") == (
        '{"version": 1, "dismissed": [\n'
        '  {"path": "docs/a.md", "code": "off-topic", "text": "The café\'s \\"soup\\" is cold."}\n'
        "]}\n"
    )
    assert sorted(path.name for path in project.iterdir()) == [".git", FILE_NAME, "docs"]
    config = resolve(project / "docs/a.md")
    assert config.visible([SOUP]) == []
    config.restore(*SOUP)
    assert config.visible([SOUP]) == [SOUP]


def test_it_survives_typography_but_not_other_words_rules_or_files(project):
    config = resolve(project / "docs/a.md")
    config.dismiss(*SOUP)
    retyped = Found("off-topic", "The cafe\u0301’s “soup”\r\n is\u00a0cold.")
    others = [Found("misplaced", SOUP.text), Found("off-topic", "The café's soup is hot.")]
    assert config.visible([retyped, *others]) == others
    assert resolve(project / "docs/b.md").visible([SOUP]) == [SOUP]


def test_it_survives_a_rename_and_a_new_settings_file(project):
    resolve(project / "docs/a.md").dismiss(*SOUP)
    (project / "docs/a.md").rename(project / "docs/c.md")
    write(project, {"docs/.leadr.toml": ""})
    config = resolve(project / "docs/c.md")
    assert config.visible([SOUP]) == []
    config.restore(*SOUP)
    assert Dismissals(project).read() == []


def test_a_rule_that_is_off_is_hidden_too(project):
    assert resolve(project / "docs/a.md", {"rules.off-topic": "off"}).visible([SOUP]) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 2, "other": 1}', "is of version 2, and this leadr reads version 1"),
        ('{"version": 1, "dismissed": [\n<<<<<<< HEAD\n', "has a merge conflict at line 2"),
        ("[1]", "is not a list of dismissals"),
        ('{"version": 1, "dismissed": [{"path": 1, "code": "", "text": ""}]}', "is not a list"),
    ],
)
def test_a_newer_or_damaged_file_is_named_and_never_overwritten(project, content, cause):
    write(project, {FILE_NAME: content})
    config = resolve(project / "docs/a.md")
    [warning] = config.warnings
    assert warning.startswith(f"{project / FILE_NAME} {cause}")
    assert config.visible([SOUP]) == [SOUP]
    with pytest.raises(LeadrError, match=cause):
        config.dismiss(*SOUP)
    assert (project / FILE_NAME).read_text() == content


def test_editors_that_dismiss_at_once_lose_nothing(project):
    script = (
        "import pathlib, sys; from leadr.workspace.config import resolve; import filelock\n"
        "config = resolve(pathlib.Path(sys.argv[1])); print(flush=True); sys.stdin.read()\n"
        "for n in range(25): config.dismiss('off-topic', f'{sys.argv[2]} {n}')"
    )
    editors = [
        subprocess.Popen(
            [sys.executable, "-c", script, project / "docs/a.md", name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        for name in "abc"
    ]
    # All are ready before any starts.
    for editor in editors:
        editor.stdout.readline()
        editor.stdout.close()
    for editor in editors:
        editor.stdin.close()
    assert [editor.wait() for editor in editors] == [0, 0, 0]
    texts = {entry.text for entry in Dismissals(project).read()}
    assert texts == {f"{name} {n}" for name in "abc" for n in range(25)}
