import pytest
from benchmarks.connection import RefusedError
from tests.lsp.texts import BACKUPS, COOKING, distinct_sentences

SAID = "The backup service keeps every nightly copy of the database for 30 days."
REQUEST_CANCELLED = -32800


def start_search(document, **more):
    argument = {"uri": document.uri, "range": document.range(0, 0)}
    params = {"command": "leadr.findRepeats", "arguments": [argument], **more}
    return document.editor.start("workspace/executeCommand", params)


def test_a_disagreement_comes_first_and_unsaved_text_counts(editor):
    (editor.folder / "copy.md").write_text(f"# Copy\n\n{SAID}\n")
    (editor.folder / "cake.md").write_text(COOKING)
    unsaved = editor.document("Nothing yet.\n", "policy.md")
    unsaved.replace("Nothing yet.", f"🦉 Hello. {SAID.replace('30', '90')}")
    document = editor.document(f"Backups matter. {SAID}\n")

    found = document.run("Where else did we say this?", document.cursor_at("matter"))
    assert [place["uri"] for place in found] == [unsaved.uri, (editor.folder / "copy.md").as_uri()]
    assert unsaved.text_in(found[0]["range"]) == SAID.replace("30", "90")
    page = editor.shown_file().read_text()
    assert page.index("**30** days") < page.index("**90** days") < page.index("[copy.md:3]")


def test_finding_nothing_is_said_and_the_clients_token_is_used(editor):
    document = editor.document(BACKUPS[BACKUPS.index("A backup") :])
    assert editor.result(start_search(document, workDoneToken="mine")) == []
    assert editor.messages() == ["No other document in the workspace says this."]
    kinds = [one["value"]["kind"] for one in editor.sent("$/progress") if one["token"] == "mine"]
    assert (kinds[0], kinds[-1]) == ("begin", "end")


@pytest.mark.parametrize("through", ["request", "progress bar"])
def test_a_long_search_can_be_cancelled(editor, through):
    for number in range(40):
        (editor.folder / f"{number}.md").write_text(distinct_sentences(2000, "nightly backup"))
    search = start_search(editor.document(SAID))
    bar = editor.notification("$/progress")
    assert bar["value"]["cancellable"]
    if through == "request":
        editor.notify("$/cancelRequest", {"id": search})
    else:
        editor.notify("window/workDoneProgress/cancel", {"token": bar["token"]})
    with pytest.raises(RefusedError) as refused:
        editor.result(search)
    assert refused.value.code == REQUEST_CANCELLED
    assert editor.sent("$/progress")[-1] == {"token": bar["token"], "value": {"kind": "end"}}
