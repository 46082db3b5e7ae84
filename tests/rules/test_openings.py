from tests.rules.scored import check, fixed, messages

LEAD = "The cache keeps recent pages on the disk."
DETAILS = (
    "Its entries expire after a day or so. Each page may take one megabyte. Old pages go first."
)
BURIED = f"## The cache\n\n{DETAILS} {LEAD}\n"
REVISED = f"## The cache\n\n{LEAD} {DETAILS}\n"


def test_a_buried_lead_moves_to_the_top_of_its_section():
    options = {"buried": {"The cache keeps": 3}, "opener": "The cache keeps"}
    assert messages(BURIED, **options) == [
        "This reads like the opening of its section, which starts at line 3."
    ]
    assert fixed(BURIED, **options) == REVISED


def test_a_lead_must_sound_more_like_a_start_than_the_opener():
    assert messages(BURIED, buried={"The cache keeps": 3}, opener="Its entries") == []


def test_a_sentence_that_refers_back_is_no_lead():
    source = BURIED.replace("The cache keeps", "However, it keeps")
    assert messages(source, buried={"However": 3}, opener="However") == []


def test_a_buried_lead_explains_the_abrupt_opening_that_it_leaves():
    _, findings = check(
        BURIED, buried={"The cache keeps": 3}, abrupt={"Its entries": 5}, opener="The cache keeps"
    )
    assert [finding.code for finding in findings] == ["buried-lead"]


def test_an_abrupt_opening_offers_a_better_opener():
    options = {"abrupt": {"Its entries": 3}, "opener": "The cache keeps"}
    assert messages(BURIED, **options) == ["This section opens as if something came before it."]
    assert fixed(BURIED, **options) == REVISED


def test_a_document_can_open_abruptly():
    assert messages(DETAILS, abrupt={"Its entries": 3}) == [
        "This document opens as if something came before it."
    ]


def test_an_opener_that_stands_alone_or_answers_its_heading_is_not_abrupt():
    assert messages(BURIED.replace("Its entries", "Entries"), abrupt={"Entries": 3}) == []
    question = BURIED.replace("## The cache", "## What does the cache keep?")
    assert messages(question, abrupt={"Its entries": 3}) == []


def test_only_a_section_that_opens_with_prose_can_open_abruptly():
    source = BURIED.replace("\n\n", "\n\n```\ncache = true\n```\n\n")
    assert messages(source, abrupt={"Its entries": 3}) == []
    assert messages(BURIED, abrupt={"Each page": 3}) == []
