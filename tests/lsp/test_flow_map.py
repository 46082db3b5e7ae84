import pytest
from benchmarks.connection import RefusedError
from tests.lsp.texts import BACKUPS, COPIED, REPEATING

CONTENT_MODIFIED, INVALID_PARAMS = -32801, -32602


def move(document, paragraphs, before, version=None):
    params = {"uri": document.uri, "version": version or document.version}
    return document.editor.request(
        "leadr/move", params | {"paragraphs": paragraphs, "before": before}
    )


def test_the_maps_indices_and_ranges_agree(editor):
    document = editor.document(f"```\nmake backup\n```\n\n{REPEATING}\n- A list ends it.\n")
    flow = document.map()
    sections, paragraphs, sentences = flow["sections"], flow["paragraphs"], flow["sentences"]
    titles = [None, "Backing up the database", "Why we keep backups", "Restoring a backup"]
    assert [section["title"] for section in sections] == titles
    assert [section["paragraphs"] for section in sections] == [[0, 1], [1, 2], [2, 6], [6, 11]]
    assert [paragraphs[index]["kind"] for index in (0, 1, 3, 10)] == [
        "opaque",
        "heading",
        "body",
        "item",
    ]
    assert (
        flow["words"]
        == sum(one["words"] for one in sections)
        == sum(one["words"] for one in paragraphs)
    )

    for paragraph in paragraphs[3:6]:
        own = range(*paragraph["sentences"])
        assert " ".join(sentences[index]["text"] for index in own) == document.text_in(
            paragraph["range"]
        )
        assert paragraph["keySentence"] in own
    assert sections[2]["keySentence"] in [paragraph["keySentence"] for paragraph in paragraphs[3:6]]
    for sentence in sentences:
        assert document.text_in(sentence["range"]) == sentence["text"]
        assert len(sentence["position"]) == 11
        assert sum(sentence["position"]) == pytest.approx(1, abs=0.006)
        assert 0 <= sentence["key"] <= 1

    [finding] = [one for one in flow["findings"] if one["code"] == "repetition"]
    assert [one["text"] for one in sentences[slice(*finding["sentences"])]] == [COPIED]
    assert finding["range"] == document.finding("repetition")["range"]


def test_an_empty_document_has_an_empty_map(editor):
    flow = editor.document("").map()
    assert (flow["words"], flow["sentences"], flow["notice"]) == (0, [], None)


def test_moving_a_section(editor):
    document = editor.document(BACKUPS)
    moved = move(document, document.map()["sections"][2]["paragraphs"], before=1)
    document.apply(moved["edits"])
    title, why, restoring = BACKUPS.split("## ")
    assert document.text == f"{title}## {restoring}\n## {why[:-1]}"


def test_a_move_to_where_it_is_changes_nothing(editor):
    assert move(editor.document(BACKUPS), [2, 4], before=3)["edits"] == []


@pytest.mark.parametrize(
    ("paragraphs", "before", "version", "code"),
    [
        ([2, 3], 4, 7, CONTENT_MODIFIED),
        ([2, 99], 1, 1, INVALID_PARAMS),
        ([3, 3], 1, 1, INVALID_PARAMS),
        ([2, 3], -1, 1, INVALID_PARAMS),
    ],
)
def test_a_stale_or_impossible_move_is_refused(editor, paragraphs, before, version, code):
    with pytest.raises(RefusedError) as refused:
        move(editor.document(BACKUPS), paragraphs, before, version)
    assert refused.value.code == code
