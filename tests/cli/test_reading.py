"""`summarize`, `outline`, `map` and `explain`."""

import json
from html.parser import HTMLParser

import pytest
from tests.workspace.trees import write

from leadr.findings import CODES
from leadr.rule_pages import page_path

pytestmark = pytest.mark.usefixtures("planted")

WELLS = """\
# Wells

A well needs care. Depth is the key to clean water.

Shallow wells dry up.

## Pumps

Pumps wear out. Oil is the key to a long life.
"""
THESIS = {
    "main.tex": (
        "\\documentclass{book}\n\\begin{document}\n\\chapter{Start}\nWe begin at the well.\n\n"
        "\\include{parts/pumps}\n\\input{gone}\n\\input{../secret}\n\n"
        "\\chapter{End}\nRest is the key to the end.\n\\end{document}\n"
    ),
    "parts/pumps.tex": (
        "% Pumps\n\n\\section{Pumps}\nPumps wear out. Oil is the key\nto a long life.\n\n"
        "\\input{main}\n"
    ),
    "../secret.tex": "\\chapter{Secret}\nThe key is under the mat.\n",
}


def files(result):
    return json.loads(result.stdout)["files"]


def test_summarize(project, leadr):
    write(project, {"a.md": WELLS})
    assert leadr("summarize a.md --sentences 2").stdout == (
        "a.md:3: Depth is the key to clean water.\na.md:9: Oil is the key to a long life.\n"
    )
    [file] = files(
        leadr("summarize a.md --section pumps --method lead --sentences 1 --format json")
    )
    place = {"path": "a.md", "line": 9, "column": 1, "end_line": 9, "end_column": 16}
    sentences = [place | {"text": "Pumps wear out."}]
    assert file == {"path": "a.md", "words": 26, "sentences": sentences, "notice": None}


def test_the_settings_choose_a_summarys_method_and_length(project, leadr):
    write(project, {"a.md": WELLS, ".leadr.toml": 'summary-method = "lead"\nsummary-sentences = 1'})
    assert leadr("summarize a.md").stdout == "a.md:3: A well needs care.\n"


def test_no_summary_says_why(leadr):
    result = leadr("summarize -", "")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == "note: -: The text is empty, so there is nothing to summarize.\n"


def test_a_missing_section_is_an_error_only_if_no_file_has_it(project, leadr):
    write(project, {"a.md": WELLS, "b.md": "One. Two."})
    result = leadr("summarize a.md --section Pump")
    assert result.exit_code == 2
    assert result.stderr == 'error: a.md: No section is titled "Pump". Did you mean "Pumps"?\n'
    result = leadr("summarize . --section Pumps")
    assert (result.exit_code, result.stderr) == (0, "")


def test_outline(project, leadr):
    write(project, {"a.md": WELLS})
    assert leadr("outline a.md").stdout == (
        "a.md:1: Wells (15 words) Depth is the key to clean water.\n"
        "a.md:7:   Pumps (11 words) Oil is the key to a long life.\n"
    )
    assert leadr("outline a.md --paragraphs").stdout == (
        "a.md:1: Wells (15 words)\n"
        "a.md:3:   Depth is the key to clean water. (11 words)\n"
        "a.md:5:   Shallow wells dry up. (4 words)\n"
        "a.md:7:   Pumps (11 words)\n"
        "a.md:9:     Oil is the key to a long life. (11 words)\n"
    )
    key = {"path": "a.md", "words": 11, "key_sentence": "Oil is the key to a long life."}
    section = {"title": "Pumps", "level": 2, "line": 7, "detected": False, "coherence": 1.0}
    assert files(leadr("outline a.md --format json"))[0]["sections"][1] == (
        key | section | {"paragraphs": [key | {"line": 9}]}
    )


def test_a_root_file_is_read_with_its_includes_in_order(project, leadr):
    write(project, THESIS)
    result = leadr("outline main.tex")
    assert result.exit_code == 0
    assert result.stdout == (
        "main.tex:3:        Start (5 words) We begin at the well.\n"
        "parts/pumps.tex:3:   Pumps (11 words) Oil is the key to a long life.\n"
        "main.tex:10:       End (7 words) Rest is the key to the end.\n"
    )
    cycle, missing, outside = result.stderr.splitlines()
    assert cycle.startswith("warning: parts/pumps.tex:7: The include main forms a cycle")
    assert missing == "warning: main.tex:7: The include gone is missing."
    assert "outside the project" in outside


def test_a_root_files_summary_is_of_the_whole_and_names_each_file(project, leadr):
    write(project, THESIS)
    assert leadr("summarize main.tex --sentences 2").stdout == (
        "parts/pumps.tex:4: Oil is the key to a long life.\n"
        "main.tex:11: Rest is the key to the end.\n"
    )
    [file] = files(leadr("summarize main.tex --section Pumps --sentences 1 --format json"))
    [sentence] = file["sentences"]
    assert list(sentence.values())[:5] == ["parts/pumps.tex", 4, 17, 5, 16]


@pytest.mark.parametrize(
    "book",
    [
        {
            "book.rst": "Book\n====\n\n.. include:: part.rst\n\nEnd\n---\n",
            "part.rst": "Part\n----\n\nWe dig.\n",
        },
        {
            "book.adoc": "= Book\n\ninclude::part.adoc[leveloffset=+1]\n\n== End\n",
            "part.adoc": "= Part\n\nWe dig.\n",
        },
        {"book.typ": '= Book\n\n#include "part.typ"\n\n== End\n', "part.typ": "== Part\nWe dig.\n"},
    ],
)
def test_an_included_heading_has_its_level_in_the_whole(project, leadr, book):
    root, part = book
    write(project, book)
    [file] = files(leadr(f"outline {root} --format json"))
    assert [(one["path"], one["title"], one["level"]) for one in file["sections"]] == [
        (root, "Book", 1),
        (part, "Part", 2),
        (root, "End", 2),
    ]


def test_a_folder_has_each_part_once(project, leadr):
    write(project, THESIS)
    assert leadr("outline .").stdout.count("Pumps (") == 1


def test_map(project, leadr):
    write(project, {"a.md": "# Wells\n\nWe dig. Depth is key.\n"})
    assert leadr("map a.md").stdout == (
        "a.md: 5 words, coherence 1.00\n"
        " line  start … end  key\n"
        "    1                     Wells\n"
        "    3  ▁█▁▁▁▁▁▁▁▁▁  0.00  We dig.\n"
        "    3  ▁▁█▁▁▁▁▁▁▁▁  1.00  Depth is key.\n\n"
    )
    [file] = files(leadr("map a.md --format json"))
    assert (file["path"], file["words"], file["coherence"]) == ("a.md", 5, 1.0)
    place = {"line": 3, "column": 9, "end_line": 3, "end_column": 22}
    values = {"text": "Depth is key.", "position": [0, 0, 1, *[0] * 8], "key": 1}
    assert file["sentences"][1] == place | values


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.text = set(), set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.ids |= {f"#{value}" for name, value in attrs if name == "id"}
        self.links |= {value for name, value in attrs if name in ("href", "src")}

    def handle_data(self, data):
        self.text += data


def test_the_page_is_self_contained_and_a_writers_text_stays_text(project, leadr):
    hostile = 'The soup has <script src="x"></script> in it.'
    write(project, {"a.md": WELLS, "<img src=x>.txt": hostile, "empty.md": ""})
    page = Page(leadr("map . --format html").stdout)
    assert {"nav", "svg", "details", "mark"} <= page.tags
    assert not {"script", "img", "link"} & page.tags
    assert page.links == {"#index", "#d0", "#d1", "#d2", "#d0s0"}
    assert page.links <= page.ids
    for text in hostile, "<img src=x>.txt", "This does not belong.", "Shallow wells dry up.":
        assert text in page.text
    assert "url(" not in page.text
    assert "nav" not in Page(leadr("map a.md --format html").stdout).tags


def test_explain(leadr):
    assert leadr("explain misplaced").stdout == page_path("misplaced").read_text(encoding="utf-8")
    assert tuple(line.split()[0] for line in leadr("explain").stdout.splitlines()) == CODES
    result = leadr("explain spelling")
    assert result.exit_code == 2
    assert "'section-break'" in result.stderr
