import pytest
from tests.formats.checks import blocks

CASES = {
    "heading": (
        "#+title: A\n* TODO [#A] One [1/2] :a:b:\n:PROPERTIES:\n:ID: 1\n:END:\nGo.",
        ["h1: One", "body: Go."],
    ),
    "planning": ("** One\nDEADLINE: <2031-01-01>\nGo.", ["h2: One", "body: Go."]),
    "inline": (
        "*One* /two/ =a. B= ~c~ **six** a/b/c \\alpha.",
        ["body: One two a. B c six a/b/c α."],
    ),
    "links": (
        "See [[https://a.b][the\nmap]] and [[*Fares]].\n\n[[./a.png]]",
        ["body: See the map and Fares.", "opaque"],
    ),
    "footnote": (
        "Go.[fn:1] Stay [cite:@abe].\n\n[fn:1] A note.",
        ["body: Go. | Stay.", "aside: A note."],
    ),
    "macro": (
        "#+macro: co Big $1\nUse {{{co(Lever)}}} for \\(\\pi\\).",
        ["body: Use Big Lever for π."],
    ),
    "source": (
        "#+BEGIN_SRC c\nOne.\n\nTwo.\n#+END_SRC\nGo.\n: Six.",
        ["opaque", "body: Go.", "opaque"],
    ),
    "open source block": ("#+begin_src\nOne.\n* Two", ["opaque", "h1: Two"]),
    "table": ("#+caption: Fares.\n| A. |\n|----|", ["opaque"]),
    "blocks": (
        "#+begin_quote\nSit.\n#+end_quote\n#+begin_tip\nWait.\n#+end_tip",
        ["quote: Sit.", "aside: Wait."],
    ),
    "lists": (
        "- [X] One\n  more.\n\n  Two.\n1) Six.\nGo.",
        ["item: One more.", "item: Two.", "item: Six.", "body: Go."],
    ),
    "indented body": ("* One\n  Go\n  on.", ["h1: One", "body: Go on."]),
    "comments": ("# One.\n#+begin_comment\nTwo.\n#+end_comment\nGo.", ["body: Go."]),
    "commented tree": ("* COMMENT One\nNo.\n** Two\n* Six", ["opaque", "h1: Six"]),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_org(source, expected):
    assert blocks(source, "org") == expected
