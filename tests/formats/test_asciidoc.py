import pytest
from tests.formats.checks import blocks

CASES = {
    "header": (
        "= One\nAna Roy <a@b.c>\n:toc:\n\n== Two ==\nGo.",
        ["h1: One", "h2: Two", "body: Go."],
    ),
    "inline": (
        "*One* _two_ `a. B` un**der** a_b_c in C++ or C++.",
        ["body: One two a. B under a_b_c in C++ or C++."],
    ),
    "links": (
        "See https://a.b[the map^], <<f,fares>>, xref:a.adoc[more].",
        ["body: See the map, fares, more."],
    ),
    "nested": ("Read link:a[_`b.md`_].", ["body: Read b.md."]),
    "attributes": (
        ":co: Big Lever\n:u: https://a.b\n\nUse {co}{nbsp}at {u}[home].",
        ["body: Use Big Lever at home."],
    ),
    "footnote": ("Go.footnote:[See link:a[b].] Stay image:a.png[].", ["body: Go. | Stay."]),
    "quotes": ('She said "`go`" and stem:[x^2].', ['body: She said "go" and x2.']),
    "listing": (
        ".Title\n[source,c]\n----\nOne.\n\n== Two\n----\nGo.",
        ["opaque", "opaque", "body: Go."],
    ),
    "literal": ("Go.\n\n Not read.", ["body: Go.", "opaque"]),
    "table": ("|===\n|One.\n\n|Two.\n|===\n\nimage::a.png[]", ["opaque", "opaque"]),
    "notes": (
        "TIP: Sit.\n\n[NOTE]\n====\nWait.\n====\n\nGo.",
        ["aside: Sit.", "aside: Wait.", "body: Go."],
    ),
    "quotation": ("[quote,Ana]\n____\nSit.\n____", ["quote: Sit."]),
    "lists": (
        "* One\nmore.\n** Two.\n+\nSix.\n\n. Ten.",
        ["item: One more.", "item: Two.", "item: Six.", "item: Ten."],
    ),
    "definition": (
        "Bus:: A vehicle.\n\nUse A::B here.",
        ["item: Bus", "item: A vehicle.", "body: Use A::B here."],
    ),
    "comments": ("////\nOne.\n////\nGo\n// Two.\non.", ["body: Go on."]),
    "conditional": ("ifdef::a[]\n[#id]\nGo.\nendif::[]", ["body: Go."]),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_asciidoc(source, expected):
    assert blocks(source, "asciidoc") == expected
