import pytest
from benchmarks.connection import RefusedError
from tests.lsp.texts import BACKUPS

RESTORING = BACKUPS[BACKUPS.index("## Restoring") :]


def summary(document, **params):
    return document.editor.request("leadr/summarize", {"uri": document.uri, **params})


def test_a_section_as_data(editor):
    document = editor.document(BACKUPS)
    result = summary(document, range=document.cursor_at("The whole restore"))
    assert (result["version"], result["title"]) == (1, "Restoring a backup")
    assert len(result["sentences"]) == 3
    for sentence in result["sentences"]:
        assert document.text_in(sentence["range"]) == sentence["text"]
        assert sentence["text"] in RESTORING


def test_the_request_overrides_the_settings(editor):
    editor.configure(summaryMethod="lead", summarySentences=2)
    document = editor.document(BACKUPS)
    opening = [sentence["text"] for sentence in document.map()["sentences"]]
    assert [sentence["text"] for sentence in summary(document)["sentences"]] == opening[:2]
    assert len(summary(document, method="key", sentences=5)["sentences"]) == 5


@pytest.mark.parametrize("scope", ["section", "document", "selection"])
def test_a_summary_is_shown_in_the_preview(editor, scope):
    document = editor.document(BACKUPS)
    selection = document.range_of(RESTORING[RESTORING.index("The operator then") :])
    document.run(f"Summarize {scope}", selection)
    page = editor.shown_file().read_text()
    expected = summary(document, scope=scope, range=selection)["sentences"]
    assert page.count("\n- ") == len(expected)
    assert all(sentence["text"] in page for sentence in expected)


def test_an_inserted_summary_is_refreshed_in_place(editor):
    editor.configure(summaryMethod="lead", summarySentences=1)
    document = editor.document(BACKUPS)
    block = "<!-- leadr:summary -->\n\n{}\n\n<!-- /leadr:summary -->\n\n"
    opener = "A restore starts from the newest nightly copy of the database."
    document.run("Summarize section and insert", document.cursor_at("The whole restore"))
    assert document.text == BACKUPS.replace(opener, block.format(opener) + opener)

    document.replace(opener, "A restore starts from a copy.")
    document.run("Summarize section and insert", document.cursor_at("/leadr:summary"))
    assert document.text == BACKUPS.replace(
        opener, block.format("A restore starts from a copy.") + "A restore starts from a copy."
    )
    document.run("Summarize section and insert", document.cursor_at("The whole restore"))
    assert editor.messages() == ["The summary is up to date."]


def test_the_actions_are_offered_in_prose_and_on_headings_but_not_in_code(editor):
    document = editor.document(f"---\ntitle: Notes\n---\n\n{BACKUPS}\n```\nmake restore\n```\n")
    for place in "The whole restore", "Restoring a backup":
        actions = document.actions(document.cursor_at(place))
        assert (
            actions["Summarize section"]["kind"]
            == actions["Summarize document"]["kind"]
            == "refactor"
        )
        assert "Summarize selection" not in actions
    for place in "make restore", "title:":
        assert document.actions(document.cursor_at(place)) == {}


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "empty"), ("Just this sentence.", "only one sentence"), ("```\nls\n```\n", "only code")],
)
def test_no_summary_comes_with_its_reason(editor, text, reason):
    document = editor.document(text)
    with pytest.raises(RefusedError, match=reason):
        summary(document)
    assert editor.execute("leadr.showSummary", uri=document.uri) is None
    [message] = editor.messages()
    assert reason in message


def test_a_long_section_has_a_lens(editor):
    long = "".join(
        f"Backup {number} of the database was restored on time.\n\n" for number in range(45)
    )
    document = editor.document(f"# Short\n\nNot much is here.\n\n# Long\n\n{long}")
    [lens] = editor.request("textDocument/codeLens", document.id)
    assert lens["range"] == document.cursor_at("# Long")
    editor.execute(lens["command"]["command"], **lens["command"]["arguments"][0])
    assert editor.shown_file().read_text().startswith("# Summary of Long")
    editor.configure(codeLens=False)
    assert editor.request("textDocument/codeLens", document.id) == []
