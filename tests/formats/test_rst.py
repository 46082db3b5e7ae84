import pytest
from tests.formats.checks import blocks

CASES = {
    "headings": (
        "===\nOne\n===\nTwo\n===\nGo.\n\n===\nSix\n===",
        ["h1: One", "h2: Two", "body: Go.", "h1: Six"],
    ),
    "metadata": (":orphan:\n\nGo.", ["body: Go."]),
    "inline": ("*One* **two** ``a. B`` 2 * 3 \\*.", ["body: One two a. B 2 * 3 *."]),
    "links": (
        "See `the map <https://a.b>`_, map_ and `old one`__.",
        ["body: See the map, map and old one."],
    ),
    "roles": (
        "See :ref:`fares <f>`, :func:`~a.b`, :pep:`8`, :math:`\\pi`.",
        ["body: See fares, a.b, PEP 8, π."],
    ),
    "substitution": (
        ".. |co| replace:: *Big* Lever\n\nUse |co| now.",
        ["body: Use Big Lever now."],
    ),
    "footnote": ("Go [#a]_. Stay.\n\n.. [#a] A\n   note.", ["body: Go. | Stay.", "aside: A note."]),
    "literal block": (
        "Type this::\n\n  One.\n\n  Two.\n\nGo.",
        ["body: Type this:", "opaque", "body: Go."],
    ),
    "code": (".. code-block:: c\n   :linenos:\n\n   One.\n\n>>> 1\n1", ["opaque", "opaque"]),
    "note": (
        ".. note:: Sit\n   down.\n\n   Wait.\n\nGo.",
        ["aside: Sit down.", "aside: Wait.", "body: Go."],
    ),
    "titled note": (".. admonition:: Title\n   :class: a\n\n   Sit.", ["aside: Sit."]),
    "comment and target": (".. One.\n   Two.\n\n.. _a:\n\nGo.", ["body: Go."]),
    "lists": (
        "- One\n  more.\n\n  #. Two.\n- Six.",
        ["item: One more.", "item: Two.", "item: Six."],
    ),
    "initial": ("A. Roy came\nlate.", ["body: A. Roy came late."]),
    "definition": (
        "Bus\n   A vehicle.\n\n:fare: Low.",
        ["item: Bus", "item: A vehicle.", "item: Low."],
    ),
    "quotation": (
        "Go.\n\n   Sit.\n\n| Wait\n| here.",
        ["body: Go.", "quote: Sit.", "quote: Wait here."],
    ),
    "tables": ("+----+\n| A. |\n+----+\n\n== ==\nA. B.\n\nC. D.\n== ==", ["opaque", "opaque"]),
    "half typed": ("Go ``on. It is *so", ["body: Go ``on. | It is *so"]),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_rst(source, expected):
    assert blocks(source, "rst") == expected
