import pytest
from tests.workspace.trees import write

from leadr.errors import LeadrError
from leadr.settings import Settings
from leadr.workspace.config import resolve


def test_defaults_then_the_nearest_file_then_the_editor(tmp_path):
    write(
        tmp_path,
        {
            ".leadr.toml": "cache = false",
            "docs/pyproject.toml": '[tool.leadr]\nsensitivity = "low"\ndebounce-ms = 5',
            "docs/api/pyproject.toml": '[project]\ndependencies = ["leadr"]',
        },
    )
    config = resolve(tmp_path / "docs/api/a.md", {"debounceMs": 9})
    assert config.settings == Settings(sensitivity="low", debounce_ms=9)
    assert (config.settings_file, config.warnings) == (tmp_path / "docs/pyproject.toml", ())


def test_a_change_to_the_file_applies_at_once(tmp_path):
    for level in "low", "high":
        write(tmp_path, {".leadr.toml": f'sensitivity = "{level}"'})
        assert resolve(tmp_path / "a.md").settings.sensitivity == level


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_settings_file_as_windows_saves_it(tmp_path, encoding):
    write(tmp_path, {".leadr.toml": '# Café\r\nsensitivity = "low"\r\n'.encode(encoding)})
    config = resolve(tmp_path / "a.md")
    assert (config.settings.sensitivity, config.warnings) == ("low", ())


def test_overrides_and_exclusions_count_from_the_settings_file(tmp_path):
    toml = """
        exclude = ["/old/", "*.draft.md", "!keep.draft.md"]
        rules = { repetition = "error" }
        [[overrides]]
        paths = ["blog/**"]
        sensitivity = "high"
        rules = { misplaced = "off" }
        [[overrides]]
        paths = "blog/news/"
        sensitivity = "low"
    """
    write(tmp_path, {".leadr.toml": toml})
    names = ["old/a.md", "blog/old/a.md", "b.draft.md", "keep.draft.md"]
    assert [name for name in names if resolve(tmp_path / name).excluded] == names[::2]
    news = resolve(tmp_path / "blog/news/a.md").settings
    assert (news.sensitivity, news.rules["misplaced"]) == ("low", "off")
    assert news.rules["repetition"] == "error"
    assert resolve(tmp_path / "a.md").settings.sensitivity == "normal"
    assert resolve(tmp_path / "x/a.md", {"exclude": ["/x"]}, tmp_path).excluded


def test_a_model_folder_counts_from_where_it_is_set(tmp_path):
    write(tmp_path, {"docs/.leadr.toml": 'model = "ours"'})
    page = tmp_path / "docs/deep/a.md"
    assert resolve(page).settings.model == str(tmp_path / "docs/ours")
    assert resolve(page, {"model": "mine"}, tmp_path).settings.model == str(tmp_path / "mine")
    assert resolve(page, {"model": "paper"}, tmp_path).settings.model == "paper"


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('version = 2\nsensitivity = "low"', "has version = 2, and this leadr reads version 1"),
        ("sensitivity = low", "is not valid TOML"),
    ],
)
def test_a_newer_or_damaged_file_is_named_and_neither_used_nor_changed(tmp_path, toml, cause):
    file = write(tmp_path, {".leadr.toml": toml}) / ".leadr.toml"
    config = resolve(tmp_path / "a.md")
    [warning] = config.warnings
    assert warning.startswith(f"{file} {cause}")
    assert config.settings == Settings()
    with pytest.raises(LeadrError, match=cause):
        config.turn_off("misplaced")
    assert file.read_text() == toml


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            ".leadr.toml",
            '# Ours\r\n[rules]\r\nmisplaced = "error" # Why\r\n',
            '# Ours\r\n[rules]\r\nmisplaced = "off" # Why\r\n',
        ),
        (
            ".leadr.toml",
            "cache = false # Why\n",
            'cache = false # Why\n\n[rules]\nmisplaced = "off"\n',
        ),
        (
            "pyproject.toml",
            "[tool.leadr] # Ours\ncache = false\n\n[tool.other]\nx = 1\n",
            '[tool.leadr] # Ours\ncache = false\n\n[tool.leadr.rules]\nmisplaced = "off"\n'
            "[tool.other]\nx = 1\n",
        ),
    ],
)
def test_turning_a_rule_off_keeps_the_rest_of_the_file(tmp_path, name, before, after):
    write(tmp_path, {name: before})
    assert resolve(tmp_path / "a.md").turn_off("misplaced") == tmp_path / name
    assert (tmp_path / name).read_bytes().decode() == after
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("name", "toml"),
    [
        (".leadr.toml", 'rules = { repetition = "hint" }'),
        (".leadr.toml", 'rules.repetition = "hint"\n[[overrides]]\npaths = ["x"]'),
        ("pyproject.toml", '[tool.leadr.rules]\nrepetition = "hint"\n[project]\n[tool.x]\n'),
        ("pyproject.toml", '[tool]\nleadr = { rules = { repetition = "hint" } }\n'),
        ("pyproject.toml", '[tool]\nleadr.rules.repetition = "hint"\nleadr.cache = true\n'),
    ],
)
def test_turning_a_rule_off_in_any_style_of_toml(tmp_path, name, toml):
    write(tmp_path, {name: toml})
    resolve(tmp_path / "a.md").turn_off("misplaced")
    config = resolve(tmp_path / "a.md")
    assert config.warnings == ()
    assert config.settings.rules["misplaced"] == "off"
    assert config.settings.rules["repetition"] == "hint"


def test_turning_a_rule_off_makes_a_file_at_the_top_of_the_repository(tmp_path):
    write(tmp_path, {".git/HEAD": "", "docs/a.md": ""})
    assert resolve(tmp_path / "docs/a.md").turn_off("misplaced") == tmp_path / ".leadr.toml"
    assert (tmp_path / ".leadr.toml").read_text() == 'version = 1\n\n[rules]\nmisplaced = "off"\n'


def test_an_unsaved_document_belongs_to_the_workspace_or_to_nothing(tmp_path):
    write(tmp_path, {".leadr.toml": 'sensitivity = "low"'})
    assert resolve(None, None, tmp_path).settings.sensitivity == "low"
    with pytest.raises(LeadrError, match="Save the document first"):
        resolve(None).dismiss("off-topic", "Soup.")
