import random

import pytest
from benchmarks.connection import RefusedError
from tests.lsp.editor import CODECS
from tests.lsp.texts import BACKUPS, REPEATING

# Said twice, past the stretch that is edited, so that there is always a finding to compare.
ROTATED = "The team replaces the encryption keys of the backups twice a year."
SCRAPS = [
    "",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "é",
    "🦉 ",
    "\u2028",
    "\x0c",
    "\x85",
    "## ",
    "`",
    ". ",
]


@pytest.mark.parametrize("encoding", CODECS)
def test_any_edits_give_the_findings_and_map_of_a_fresh_open(editor, encoding):
    chance = random.Random(encoding)
    edited = editor.document(
        f"🦉 {BACKUPS}\n\n\n## Keys\n\n{ROTATED} 🦉 It is done by hand.\n\n{ROTATED}\n"
    )
    for step in range(30):
        text = edited.text
        places = [at for at in range(1, len(text)) if text[at - 1 : at + 1] != "\r\n"]
        first = chance.randrange(places.index(text.index("## Keys")) - 20)
        start, end = places[first], places[first + chance.choice([0, 0, 1, 12])]
        scrap = chance.choice([*SCRAPS, "It is new. "])
        edited.apply([{"range": edited.range(start, end), "newText": scrap}])
        if step % 4 == 0:
            edited.diagnostics()
    fresh = editor.document(edited.text)

    def outcome(document):
        return repr([document.diagnostics(), document.map() | {"version": 0}]).replace(
            document.uri, ""
        )

    assert outcome(edited) == outcome(fresh)
    assert edited.map()["findings"]


@pytest.mark.parametrize("encoding", CODECS)
def test_ranges_are_exact_after_wide_characters(editor, encoding):
    document = editor.document("A page\x0cbreak.\r\n\r\n🦉🦉 Owls café hunt. Mice hide.\r\n")
    assert document.map()["sentences"][-1]["range"] == document.range_of("Mice hide.")


def test_a_change_may_replace_the_whole_text(editor):
    document = editor.document(BACKUPS)
    editor.change(document.uri, 2, {"text": REPEATING})
    assert "repetition" in [found["code"] for found in editor.diagnostics(document.uri, 2)]


def test_opening_again_replaces_the_text(editor):
    editor.document(BACKUPS, uri="untitled:twice").diagnostics()
    assert "repetition" in editor.document(REPEATING, uri="untitled:twice").codes()


@pytest.mark.parametrize("uri", ["untitled:Notes-2", "file:///men%C3%BC%20%232.md", "file://"])
def test_a_document_needs_no_file(editor, uri):
    assert "repetition" in editor.document(REPEATING, uri=uri).codes()


@pytest.mark.parametrize(
    ("uri", "language"),
    [("git:/notes.md?ref=HEAD", "markdown"), ("file:///backup.py", "python")],
)
def test_history_and_programs_are_ignored(editor, uri, language):
    document = editor.document(REPEATING, uri=uri, language=language)
    with pytest.raises(RefusedError, match="does not read"):
        document.map()
    assert editor.sent("textDocument/publishDiagnostics") == []


@pytest.mark.parametrize(
    ("name", "language", "text"),
    [
        ("a.txt", "markdown", "# Tides\n\nThe sea rises.\n"),
        ("a.MD", "", "# Tides\n\nThe sea rises.\n"),
        ("a.tex", "plaintext", "\\section{Tides}\n\nThe sea rises.\n"),
        ("a.md", "org", "* Tides\n\nThe sea rises.\n"),
    ],
)
def test_the_more_specific_of_language_and_extension_chooses_the_format(
    editor, name, language, text
):
    assert editor.document(text, name, language).map()["sections"][0]["title"] == "Tides"


def test_a_latex_file_is_read_with_its_roots_macros(editor):
    (editor.folder / "thesis.tex").write_text(
        "\\documentclass{book}\n\\newcommand{\\sea}{the Baltic}\n"
        "\\begin{document}\n\\input{tides}\n\\end{document}\n"
    )
    document = editor.document("Tides are weak in \\sea{} all year.\n", "tides.tex", "latex")
    assert document.map()["sentences"][0]["text"] == "Tides are weak in the Baltic all year."
