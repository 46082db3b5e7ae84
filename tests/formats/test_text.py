import pytest
from tests.formats.checks import blocks

CASES = {
    "wrapped": (
        "The bus came\nafter dark. We\nsat.\n\nGo.",
        ["body: The bus came after dark. | We sat.", "body: Go."],
    ),
    "wrapped at sentence ends": (
        "We sat. We ate.\nWe left.\n\nGo.",
        ["body: We sat. | We ate. | We left.", "body: Go."],
    ),
    "indented": ("    We sat and\n    ate.\n\n    Go.", ["body: We sat and ate.", "body: Go."]),
    "first-line indents": (
        "  We sat and\nate.\n  We left at\nten.",
        ["body: We sat and ate.", "body: We left at ten."],
    ),
    "a paragraph a line": (
        "We sat. We ate.\nWe left. We slept.",
        ["body: We sat. | We ate.", "body: We left. | We slept."],
    ),
    "a paragraph a line, with titles": (
        "Supper\nWe sat. We ate.\nThe night\nWe left. We slept.",
        ["h1: Supper", "body: We sat. | We ate.", "h1: The night", "body: We left. | We slept."],
    ),
    "a sentence a line": ("We sat.\nWe ate.", ["body: We sat. | We ate."]),
    "underlined": ("One\n===\nTwo\n---\nGo.", ["h1: One", "h2: Two", "body: Go."]),
    "bare titles": (
        "The route\n\nGo.\n\n2.1. Stops\n\nSit.",
        ["h1: The route", "body: Go.", "h2: 2.1. Stops", "body: Sit."],
    ),
    "unfinished last line": ("Go.\n\nThen we", ["body: Go.", "body: Then we"]),
    "lists": (
        "Pack:\n- a hat\n  or cap\n- a map\n\n  Fold it.",
        ["body: Pack:", "item: a hat or cap", "item: a map", "item: Fold it."],
    ),
    "quotation": ("> Sit\n> down. Go.", ["quote: Sit down. | Go."]),
    "drawings": (
        "+---+\n| a |\n+---+\n\n  return a;\n  }\n\nStop    Time\nMill    9",
        ["opaque"] * 3,
    ),
    "old conventions": (
        "See <https://a.b/c> for ``it'' or `so'.",
        ["body: See https://a.b/c for \"it\" or 'so'."],
    ),
    "markup is text": ("It is *so* and `so`.", ["body: It is *so* and `so`."]),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_text(source, expected):
    assert blocks(source, "text") == expected
