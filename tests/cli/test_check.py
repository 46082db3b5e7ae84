import json
import shutil

import pytest
from tests.workspace.trees import commit, git, write

from leadr.workspace.sources import Source

pytestmark = pytest.mark.usefixtures("planted")

CLEAN = "# Pumps\n\nThe pump lifts water.\n"
SOUP = "# Pumps\n\nThe pump lifts water. The soup\nis *cold*.\n"
LATE = "Finally we rest. We dig the well.\n"


def reported(result):
    files = json.loads(result.stdout)["files"]
    return [(file["path"], one["text"]) for file in files for one in file["findings"]]


def test_findings_have_frames_and_a_closing_count(project, leadr):
    write(project, {"a.md": SOUP, "b.md": LATE, "c.md": CLEAN})
    result = leadr("check")
    assert (result.exit_code, result.stderr) == (1, "")
    assert result.stdout == (
        "a.md:3:23: off-topic: This does not belong.\n"
        "  3 | The pump lifts water. The soup\n"
        "    |                       ^^^^^^^^\n"
        "  4 | is *cold*.\n"
        "    | ^^^^^^^^^^\n"
        "\n"
        "b.md:1:1: misplaced: This fits later.\n"
        "  1 | Finally we rest. We dig the well.\n"
        "    | ^^^^^^^^^^^^^^^^\n"
        "    = b.md:1:18: It fits after this.\n"
        "\n"
        "2 findings in 2 of 3 files: 1 off-topic, 1 misplaced.\n"
    )


@pytest.mark.parametrize("text", [CLEAN, "", "```\nsoup\n```\n"])
def test_no_findings(project, leadr, text):
    write(project, {"a.md": text})
    result = leadr("check a.md")
    assert (result.exit_code, result.output) == (0, "No findings in 1 file.\n")


def test_a_frame_fits_the_terminal_and_lines_up_under_wide_characters(project, leadr):
    write(project, {"a.md": "We dig. " * 30 + "🦊 dig.\tThe soup is cold. " + "We dig. " * 30})
    _, line, carets, *_ = leadr("check").stdout.splitlines()
    assert line.startswith("  1 | …We dig. 🦊 dig. The soup is cold. We dig.")
    assert len(line) == 100
    assert carets == "    | " + " " * 17 + "^" * 17


def test_a_document_cannot_command_the_terminal(project, leadr, monkeypatch):
    write(project, {"a\x1b[2J.txt": "The soup \x1b]0;title\x07 is [red]cold\x9b.\n"})
    monkeypatch.setenv("FORCE_COLOR", "1")
    output = leadr("check").stdout
    assert "\x1b[36ma�[2J.txt:1:1:" in output
    assert "The soup �]0;title� is [red]cold�." in output
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in leadr("check").stdout


def test_json(project, leadr):
    write(project, {"a.md": SOUP})
    finding = {"line": 3, "column": 23, "end_line": 4, "end_column": 11, "code": "off-topic"}
    finding |= {"message": "This does not belong.", "text": "The soup is cold."}
    finding |= {"confidence": 0.6, "related": None, "severity": "information"}
    assert json.loads(leadr("check a.md --format json").stdout) == {
        "files": [{"path": "a.md", "words": 8, "findings": [finding], "notice": None}],
        "errors": [],
    }


def test_a_file_named_twice_is_checked_once(project, leadr):
    write(project, {"a.md": SOUP})
    assert reported(leadr("check a.md . ./a.md --format json")) == [("a.md", "The soup is cold.")]


def test_standard_input_takes_its_markup_from_a_flag_or_a_name(project, leadr):
    text = "# The pump\n\n[link]: https://example.invalid 'The soup is cold.'\n"
    assert reported(leadr("check - --format json", text)) == []
    assert reported(leadr("check - --format json --markup text", text))[0][0] == "-"
    assert reported(leadr("check - --format json --stdin-filename n.txt", text))[0][0] == "n.txt"


def test_bad_files_are_each_named_and_do_not_stop_the_others(project, leadr):
    write(project, {"a.md": SOUP, "logo.md": b"\x89PNG\0\0\0\rIHDR", "code/a.py": ""})
    result = leadr("check gone.md logo.md code a.md --format json")
    errors = [
        "gone.md cannot be read: No such file or directory.",
        "logo.md is not text: line 1 holds a NUL character. "
        "If it is UTF-16, save it with a byte order mark.",
        "code has no documents that leadr reads and git does not ignore.",
    ]
    assert result.exit_code == 2
    assert result.stderr == "".join(f"error: {error}\n" for error in errors)
    assert json.loads(result.stdout)["errors"] == errors
    assert reported(result) == [("a.md", "The soup is cold.")]


def test_a_fault_of_our_own_is_an_error_and_not_a_finding(project, leadr, monkeypatch):
    write(project, {"a.md": SOUP})
    monkeypatch.setattr(Source, "analyze", lambda *_: 1 / 0)
    result = leadr("check")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("error: a.md: a fault in leadr stopped it reading this: Zero")


def test_settings_apply_and_a_bad_one_is_told_once(project, leadr):
    toml = 'colour = 1\nexclude = ["c.md"]\nrules = { misplaced = "off", off-topic = "error" }'
    write(project, {".leadr.toml": toml, "a.md": SOUP, "b.md": LATE, "c.md": SOUP})
    result = leadr("check a.md b.md c.md")
    assert result.stderr == f'warning: {project / ".leadr.toml"}: unknown setting "colour".\n'
    assert result.stdout.startswith("a.md:3:23: off-topic (error): ")
    assert result.stdout.endswith("1 finding in 1 of 2 files (1 excluded): 1 off-topic.\n")
    assert leadr("check c.md").exit_code == 0


def test_top_shows_the_most_confident_and_all_still_count(project, leadr):
    write(project, {"a.md": SOUP, "b.md": LATE})
    result = leadr("check --top 1 --fail-on off-topic")
    assert result.exit_code == 1
    assert result.stdout.startswith("b.md:1:1: misplaced")
    assert "a.md" not in result.stdout
    assert result.stdout.endswith("1 off-topic, 1 misplaced.\nShowing the 1 most confident.\n")


@pytest.mark.parametrize(
    ("what", "status"),
    [("never", 0), ("warning", 0), ("information", 1), ("misplaced,off-topic", 1), ("typos", 2)],
)
def test_fail_on(project, leadr, what, status):
    write(project, {"a.md": SOUP})
    assert leadr(f"check --fail-on {what}").exit_code == status


def test_after_a_baseline_only_new_findings_fail(project, leadr):
    write(project, {"a.md": SOUP, "docs/b.md": LATE})
    result = leadr("check --write-baseline --top 1")
    assert result.exit_code == 0
    assert result.stdout == "Dismissed 2 findings. Commit .leadr-dismissed.json to share that.\n"
    assert leadr("check").exit_code == 0
    write(project, {"a.md": "More soup is coming.\r\n\r\n" + SOUP.replace("soup\n", "soup ")})
    assert reported(leadr("check --format json")) == [("a.md", "More soup is coming.")]


def test_the_baseline_of_a_folder_elsewhere_is_one_file_in_it(project, leadr):
    other = write(project.parent / "other", {"x/a.md": SOUP, "y/b.md": LATE})
    leadr("check ../other --write-baseline")
    assert list(project.parent.rglob(".leadr*")) == [other / ".leadr-dismissed.json"]
    assert leadr("check ../other/x/a.md").exit_code == 0


def test_one_finding_is_dismissed_listed_and_brought_back(project, leadr):
    write(project, {"a.md": SOUP, "b.md": LATE})
    assert leadr("dismiss a.md:3:23:").stdout == "Dismissed off-topic: The soup is cold.\n"
    assert leadr("dismiss b.md:2").stderr == "error: b.md has no such finding at line 2.\n"
    leadr("dismiss b.md:1")
    assert leadr("dismissals").stdout == (
        "a.md: off-topic: The soup is cold.\nb.md: misplaced: Finally we rest.\n2 dismissals.\n"
    )
    assert leadr("dismissals --undo").exit_code == 2
    assert leadr("dismissals --undo a.md --code misplaced").stdout == "0 dismissals undone.\n"
    assert leadr("dismissals --undo --containing SOUP").stdout.endswith("1 dismissal undone.\n")
    assert reported(leadr("check --format json")) == [("a.md", "The soup is cold.")]


def test_diff_reports_only_what_is_new(project, leadr, planted, monkeypatch):
    write(project, dict.fromkeys(["docs/same.md", "docs/é dited.md"], SOUP) | {"old.md": LATE})
    commit(project)
    git(project, "mv", "old.md", "docs/renamed.md")
    write(project, {"docs/é dited.md": "Hot soup helps.\n\n" + SOUP, "docs/new.md": SOUP})
    monkeypatch.chdir("docs")
    assert reported(leadr("check --diff HEAD --format json --no-cache")) == [
        ("new.md", "The soup is cold."),
        ("é dited.md", "Hot soup helps."),
    ]
    assert "same.md" not in planted
    commit(project)
    result = leadr("check --diff HEAD")
    assert (result.exit_code, result.stdout) == (0, "No new findings in 0 changed files.\n")


def test_diff_does_not_blame_a_branch_for_what_main_has_fixed_since(project, leadr):
    commit(write(project, {"a.md": SOUP}))
    git(project, "branch", "mine")
    commit(write(project, {"a.md": CLEAN}))
    git(project, "switch", "mine")
    assert leadr("check --diff main").exit_code == 0


def test_diff_names_an_unknown_revision_or_a_missing_repository(project, leadr):
    write(project, {"a.md": SOUP})
    assert "a.md is not in a git repository" in leadr("check --diff HEAD").stderr
    commit(project)
    result = leadr("check --diff=--output=x")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith('error: git knows no revision "--output=x" in ')


def test_the_cache_saves_work_and_changes_no_result(project, leadr, planted):
    write(project, {"a.md": SOUP, "b.md": LATE})
    first = leadr("check --format json").stdout

    def analysed_by(flags=""):
        planted.clear()
        assert leadr(f"check --format json {flags}").stdout == first
        return planted

    assert analysed_by() == []
    assert analysed_by("--no-cache") == ["a.md", "b.md"]
    assert analysed_by("--sensitivity high") == ["a.md", "b.md"]
    write(project, {"a.md": SOUP + "\n"})
    assert analysed_by() == ["a.md"]
    shutil.rmtree(project.parent / "cache")
    assert analysed_by() == ["a.md", "b.md"]
    for manifest in "one", "two":
        write(project.parent, {"model/manifest.json": manifest})
        assert analysed_by("--model ../model") == ["a.md", "b.md"]
        assert analysed_by("--model ../model") == []


def test_a_change_to_the_root_files_macros_is_not_hidden_by_the_cache(project, leadr):
    root = r"\documentclass{book}\newcommand{\dish}{%s}\begin{document}\input{one}\end{document}"
    write(project, {"one.tex": r"The \dish{} is cold.", "main.tex": root % "water"})
    assert leadr("check one.tex").exit_code == 0
    write(project, {"main.tex": root % "hot soup"})
    assert leadr("check one.tex").exit_code == 1
