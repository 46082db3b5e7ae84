import pytest
from tests.handmade import applied, block, parse

from leadr.editing import insert_heading
from leadr.editing.titles import draft_title
from leadr.formats import FORMAT_NAMES, format_named

TOWPATH = "The towpath follows the canal for ten miles. Walkers use the towpath daily."
GATES = (
    "The lock gates on the canal leak badly in winter. Each of the lock gates weighs two tons. "
    "A carpenter quickly replaced the lock gates at the mill."
)


def rarity(stem):
    return 5


def title(source):
    document = parse(source)
    return draft_title(document, block(document, "The lock"), rarity)


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("", "Lock gates"),
        ("# Walking along the canal", "Lock gates"),
        ("# Walking Along the Canal", "Lock Gates"),
        ("# WALKING THE CANAL", "LOCK GATES"),
        ("# walking the canal", "lock gates"),
        ("# Walking to Oxford in winter", "Lock gates"),
    ],
)
def test_the_title_is_the_new_topic_in_the_case_of_the_other_headings(heading, expected):
    assert title(f"{heading}\n\n{TOWPATH}\n\n{GATES}") == expected


def test_a_title_is_not_one_that_the_document_has():
    assert title(f"# Lock gates\n\n{TOWPATH}\n\n{GATES}").lower() != "lock gates"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The iOS app syncs slowly. We rewrote the iOS app twice.", "iOS app"),
        ("The `max_depth` option is new. Set the `max_depth` option.", "max_depth option"),
        ("The owner's manual is lost. We miss the owner's manual.", "Owner's manual"),
        ("The one we had is over there.", "New section"),
    ],
)
def test_names_keep_their_spelling(text, expected):
    assert draft_title(parse(f"{TOWPATH}\n\n{text}"), 1, rarity) == expected


def test_a_heading_goes_above_the_summary_of_its_section():
    rest = f"<!-- leadr:summary -->\n\nGates leak.\n\n<!-- /leadr:summary -->\n\n{GATES}"
    document = parse(f"{TOWPATH}\n\n{rest}")
    edits = insert_heading(document, 1, 2, rarity)
    assert applied(document, edits) == f"{TOWPATH}\n\n## Lock gates\n\n{rest}"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("format", FORMAT_NAMES)
def test_a_heading_in_every_format(format, newline):
    first = format_named(format).heading("The towpath", 2, parse("", format))
    document = parse(f"{first}\n\n{TOWPATH}\n\n{GATES}\n".replace("\n", newline), format)
    level = document.sections[0].level
    source = applied(document, insert_heading(document, 2, level, rarity))
    sections = parse(source, format).sections
    assert [(each.title, each.level) for each in sections] == [
        ("The towpath", level),
        ("Lock gates", level),
    ]
    assert source.count("\n") == source.count(newline)
