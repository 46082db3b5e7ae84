import os

from tests.workspace.trees import git, write

from leadr.workspace.discovery import discover


def names(folder, **arguments):
    return [path.relative_to(folder).as_posix() for path in discover(folder, **arguments).files]


def test_only_the_writers_own_documents_are_found(tmp_path):
    others = ["a.py", ".venv/a.md", "node_modules/x/a.md", "requirements-dev.txt", "CMakeLists.txt"]
    write(tmp_path, dict.fromkeys(["b.MD", "a b/é.rst", "notes.txt", *others], ""))
    assert names(tmp_path) == ["a b/é.rst", "b.MD", "notes.txt"]


def test_ignored_files_are_those_that_git_ignores(tmp_path):
    git(tmp_path, "init")
    pages = ["a", "x.gen", "build/a", "build/keep", "docs/a", "docs/x.gen", "docs/y.gen", "mine"]
    pages += ["docs/top", "top", "docs/deep/build/a", "docs/deep/b", "docs/old/a"]
    write(tmp_path, {f"{page}.md": "" for page in pages})
    write(
        tmp_path,
        {
            ".gitignore": "build/\r\n!build/keep.md\r\n*.gen.md\r\n/top.md\r\ndocs/old\r\n\\\r\n",
            "docs/.gitignore": "!y.gen.md\ndeep/b.md\n",
            ".git/info/exclude": "mine.md\n",
        },
    )
    for folder in tmp_path, tmp_path / "docs":
        listed = git(folder, "ls-files", "--others", "--exclude-standard", "*.md").split()
        assert names(folder) == listed
    assert names(tmp_path) == ["a.md", "docs/a.md", "docs/top.md", "docs/y.gen.md"]


def test_an_ignored_folder_is_read_when_it_is_asked_for(tmp_path):
    write(tmp_path, {".git/HEAD": "", ".gitignore": "site/", "site/sub/a.md": ""})
    assert names(tmp_path / "site") == ["sub/a.md"]


def test_exclusions_are_counted(tmp_path):
    write(tmp_path, {".leadr.toml": 'exclude = ["old"]', "old/a.md": "", "a.md": "", "b.md": ""})
    found = discover(tmp_path, {"exclude": ["b.md"]}, tmp_path)
    assert (found.files, found.excluded) == ([tmp_path / "a.md"], 2)


def test_links_are_followed_once_and_loops_are_named(tmp_path):
    docs = write(tmp_path, {"docs/z.md": "", "shared/s.md": ""}) / "docs"
    links = {"a.md": "z.md", "up": ".", "self.md": "self.md", "gone.md": "x", "more": "../shared"}
    for name, target in links.items():
        (docs / name).symlink_to(target)
    assert names(docs) == ["more/s.md", "z.md"]
    gone, circular, up = discover(docs).warnings
    assert gone == f"{docs / 'gone.md'} is skipped: the link leads nowhere."
    assert circular.startswith(f"{docs / 'self.md'} is skipped: the link is a loop")
    assert up == f"{docs / 'up'} is skipped: the link is a loop, back to a folder that holds it."


def test_a_folder_that_cannot_be_listed_is_named(tmp_path, monkeypatch):
    write(tmp_path, {"a.md": "", "private/b.md": ""})
    scandir = os.scandir

    # Permissions would not stop the root user.
    def refusing(folder):
        if folder.name == "private":
            raise PermissionError(13, "Permission denied")
        return scandir(folder)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing)
        found = discover(tmp_path)
    assert found.files == [tmp_path / "a.md"]
    assert found.errors == [f"{tmp_path / 'private'} cannot be read: Permission denied."]
