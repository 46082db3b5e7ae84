import pytest
from tests.formats.checks import blocks

CASES = {
    "setup": (
        '#import "a.typ": *\n#show: a.with(\n  b: [One.\n\nTwo.],\n)\n= Six <s>\nGo.',
        ["h1: Six", "body: Go."],
    ),
    "inline": ("*One* _two_ `a. B` a_b \\#1---so.", ["body: One two a. B a_b #1—so."]),
    "calls": (
        'See #link("https://a.b")[the #emph[map]] or https://a.b/c.',
        ["body: See the map or https://a.b/c."],
    ),
    "constant": ("#let co = [_Big_ Lever]\nUse #co. Go.", ["body: Use Big Lever. | Go."]),
    "references": (
        "= A <one>\nIt floats @abe01. See @one.",
        ["h1: A", "body: It floats. | See one."],
    ),
    "footnote": ("Go.#footnote[One.\n\nTwo.] Stay.", ["body: Go. | Stay."]),
    "math": (
        "Let $pi$ obey\n$ a = b $\nfor now.\n\n$ c $",
        ["body: Let π obey a=b for now.", "opaque"],
    ),
    "raw": ("```c\nOne.\n\n= Two\n```\nGo.", ["opaque", "body: Go."]),
    "figure": ('#figure(\n  image("a).png"),\n\n  caption: [A bus.],\n) <f>', ["opaque"]),
    "containers": (
        "#quote(block: true)[Sit.]\n\n#proof[\n  Add.\n\n  Count.\n]",
        ["quote: Sit.", "aside: Add.", "aside: Count."],
    ),
    "lists": (
        "- One\n  more.\n\n  Two.\n+ Six.\nGo.",
        ["item: One more.", "item: Two.", "item: Six.", "body: Go."],
    ),
    "comments": ("// One.\nGo /* Two.\n\nSix. */ on.", ["body: Go on."]),
    "heading call": ("#heading(level: 2)[One]", ["h2: One"]),
    "half typed": ("Go #emph[on. Stay.\n\n= One", ["body: Go on. | Stay.", "h1: One"]),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_typst(source, expected):
    assert blocks(source, "typst") == expected
