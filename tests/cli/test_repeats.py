import json

from tests.repeats.test_search import FERRY, LIMIT
from tests.workspace.trees import write

PAGES = {"a.md": f"{FERRY}\n\n{LIMIT.format('**50**')}\n", "b.rst": f"{LIMIT.format(20)} {FERRY}\n"}


def test_text_marks_the_difference_and_never_fails(project, leadr):
    write(project, PAGES)
    result = leadr("repeats")
    assert result.exit_code == 0
    assert result.stdout == (
        "1. These disagree in a number or a name\n"
        f"a.md:3:1:\n    {LIMIT.format('[[50]]')}\n"
        f"b.rst:1:1:\n    {LIMIT.format('[[20]]')}\n\n"
        f"2. The same words\na.md:1:1:\nb.rst:1:70:\n    {FERRY}\n\n"
        "2 groups in 2 files, with 1 disagreement.\n"
    )
    assert leadr("repeats --top 1").stdout.endswith("Showing the first 1. --top 0 shows all.\n")


def test_json(project, leadr):
    write(project, PAGES)
    output = json.loads(leadr("repeats . --format json").stdout)
    assert output["files"] == [{"path": "a.md", "words": 24}, {"path": "b.rst", "words": 24}]
    assert output["groups"][0]["passages"][0] == {
        "path": "a.md",
        "text": LIMIT.format(50),
        "line": 3,
        "column": 1,
        "end_line": 3,
        "end_column": 73,
        "differences": [{"start": 31, "end": 33, "text": "50"}],
    }


def test_an_unreadable_file_is_named_and_fails_no_build(project, leadr):
    write(project, PAGES | {"c.md": b"\0\0\1"})
    result = leadr("repeats")
    assert result.exit_code == 0
    assert result.stderr.startswith("error: c.md is not text")
    assert leadr("repeats c.md").exit_code == 2


def test_one_file_is_sent_to_check(project, leadr):
    write(project, PAGES)
    assert "There is only one file." in leadr("repeats a.md").stdout
