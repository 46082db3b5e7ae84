import pytest
from tests.handmade import applied, parse, row

from leadr.editing import move_sentence, remove_sentence
from leadr.findings import Place


def removed(source, opening, format="markdown"):
    document = parse(source, format)
    edits = remove_sentence(document, row(document, opening))
    return edits and applied(document, edits)


def moved(source, opening, *, after=None, before=None, format="markdown"):
    document = parse(source, format)
    place = Place(row(document, after or before), after=bool(after))
    edits = move_sentence(document, row(document, opening), place)
    return edits and applied(document, edits)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Ann rows. Bob sails. Cat swims.", "Ann rows. Cat swims."),
        ("Bob sails. Cat swims.\n", "Cat swims.\n"),
        ("Ann rows. **Bob** [sails](x.md).\n", "Ann rows.\n"),
        ("Ann rows.  Bob sails.  Cat swims.", "Ann rows.  Cat swims."),
        ("Ann rows.\r\nBob sails.\r\nCat swims.\r\n", "Ann rows.\r\nCat swims.\r\n"),
        ("Ann rows.\n\nBob sails.\n\nCat swims.\n", "Ann rows.\n\nCat swims.\n"),
        ("> Ann rows.\n> Bob sails.\n> Cat swims.\n", "> Ann rows.\n> Cat swims.\n"),
        ("- Bob sails. Cat swims.\n- Dan dives.\n", "- Cat swims.\n- Dan dives.\n"),
        ("🦊 Ann rows. Bob sails. Cat swims.", "🦊 Ann rows. Cat swims."),
    ],
)
def test_removal_keeps_the_layout(source, expected):
    assert removed(source, "Bob") == expected


WRAPPED = """\
The lock keeper opens the upper gate at
six. Bob sails past the mill on Sundays
and waves. The barges then drift down in
single file until they reach the weir by
the old bridge.

Herons wait there for the fish that the
barges stir up. Nobody minds them at all.
"""


def test_wrapped_paragraphs_are_filled_again():
    assert moved(WRAPPED, "Bob", after="Herons") == (
        "The lock keeper opens the upper gate at\n"
        "six. The barges then drift down in\n"
        "single file until they reach the weir by\n"
        "the old bridge.\n\n"
        "Herons wait there for the fish that the\n"
        "barges stir up. Bob sails past the mill\n"
        "on Sundays and waves. Nobody minds them\n"
        "at all.\n"
    )


@pytest.mark.parametrize("markup", ["- twice", "12) times", "# one", "> two", "`a b c d`"])
def test_a_line_never_breaks_before_or_inside_markup(markup):
    for length in range(12):
        sentence = f"Cat swims {'o' * length}n {markup} today."
        result = moved(f"{WRAPPED}\n{sentence}\n", "Cat", after="Herons")
        assert (markup if "`" in markup else f"n {markup[0]}") in result
        assert len(parse(result).paragraphs) == 2


def test_a_sentence_takes_on_the_layout_of_its_new_paragraph():
    long = (
        "The weir was built of stone from the old abbey in the year of the flood. Eels hide there."
    )
    lines = "Ann rows.\nCat swims.\nDan dives.\nEve floats."
    source = f"{WRAPPED}\n{long}\n\n{lines}\n"
    sentence = "Bob sails past the mill on Sundays and waves."
    assert f"flood. {sentence} Eels" in moved(source, "Bob", after="The weir")
    assert f"rows.\n{sentence}\nCat" in moved(source, "Bob", after="Ann")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Sea\n\nAnn rows. Bob sails. Cat swims.", "# Sea\n\nBob sails. Ann rows. Cat swims."),
        ("# Sea\n\nAnn rows.\n\nBob sails.\n", "# Sea\n\nBob sails. Ann rows.\n"),
        (
            "# Sea\n\n- oars\n\nAnn rows. Bob sails.\n",
            "# Sea\n\nBob sails.\n\n- oars\n\nAnn rows.\n",
        ),
    ],
)
def test_moving_to_the_top_of_a_section(source, expected):
    assert moved(source, "Bob", after="Sea") == expected


@pytest.mark.parametrize(
    "source",
    [
        "Ann rows. Bob sails. This means we are late.",
        "Ann rows. Bob sails.\n\nHowever, we are late.",
        "Ann rows. Bob sails with these:\n\n- oars\n",
        "Ann rows. *Cat swims. Bob sails.* Dan dives.",
        "Ann rows.\n\n**Bob sails.** Cat swims.",
        "Ann rows. Bob <!-- check --> sails. Cat swims.",
        "Ann rows.  \nBob sails.  \nCat swims.",
    ],
)
def test_nothing_is_offered_that_strands_a_sentence_or_breaks_markup(source):
    assert removed(source, "Bob") is None
    assert moved(source, "Bob", before="Ann") is None


def test_a_new_section_is_not_stranded_by_the_end_of_the_last():
    assert removed("Ann rows. Bob sails.\n\n# Sky\n\nIt is blue.", "Bob") == (
        "Ann rows.\n\n# Sky\n\nIt is blue."
    )


@pytest.mark.parametrize("target", ["*Ann rows. Cat swims.*", "Ann packs these:\n\n- oars"])
def test_nothing_is_put_inside_emphasis_or_after_a_colon(target):
    assert moved(f"{target}\n\nDan dives. Bob sails.", "Bob", after="Ann") is None


def test_latex_markup_travels_with_its_sentence():
    source = "Ann rows. Bob sails at $v_0$~\\cite{log}.\n\nCat swims. % fast\n"
    assert moved(source, "Bob", before="Cat", format="latex") == (
        "Ann rows.\n\nBob sails at $v_0$~\\cite{log}. Cat swims. % fast\n"
    )
