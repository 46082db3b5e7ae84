from tests.lsp.texts import BACKUPS


def symbols(document):
    return document.editor.request("textDocument/documentSymbol", document.id)


def test_symbols_nest_sections_and_give_each_paragraph_its_key_sentence(editor):
    document = editor.document(BACKUPS)
    [title] = symbols(document)
    assert title["name"] == "Backing up the database"
    assert title["detail"] == f"{document.map()['words']} words"
    assert [part["name"] for part in title["children"]] == [
        "Why we keep backups",
        "Restoring a backup",
    ]
    paragraphs = title["children"][1]["children"]
    assert [document.text_in(one["range"]) for one in paragraphs] == BACKUPS.strip().split("\n\n")[
        -3:
    ]
    for paragraph in paragraphs:
        assert paragraph["name"] == document.text_in(paragraph["selectionRange"])
        assert paragraph["name"] in document.text_in(paragraph["range"])


def test_symbols_are_of_the_newest_text_without_waiting_for_a_pause(editor):
    editor.configure(debounceMs=600_000)
    document = editor.document(BACKUPS)
    document.replace("Backing up the database", "Safe data")
    assert symbols(document)[0]["name"] == "Safe data"


def test_no_symbol_has_a_blank_name(editor):
    document = editor.document("It opens here.\n\n#\n\nIt goes on here.\n")
    assert all(symbol["name"].strip() for symbol in symbols(document))


def test_symbols_have_a_switch(editor):
    editor.configure(documentSymbols=False)
    assert symbols(editor.document(BACKUPS)) == []


def test_the_outline_as_a_page(editor):
    document = editor.document(BACKUPS, "backups.md")
    document.run("Show reverse outline", document.cursor_at("The whole restore"))
    lines = editor.shown_file().read_text().splitlines()
    restoring = symbols(document)[0]["children"][1]
    last = restoring["children"][-1]
    assert lines[0] == "# Reverse outline of backups.md"
    assert f"### Restoring a backup ([line 11], {restoring['detail']})" in lines
    assert f"- {last['name']} ([line 17], {last['detail']})" in lines
    assert lines[-1] == f"[line 17]: {document.uri}#L17"
