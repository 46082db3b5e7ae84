import pytest
from tests.rules.scored import check, fixed, messages

BREWING = (
    "Heat the water to just under the boil, and warm the pot with a little of it first. Pour the "
    "rest over the leaves, and wait for three minutes. Strain the tea into a second pot, so that "
    "it does not turn bitter while you drink the first cup."
)
STORING = (
    "Loose tea keeps for a year in an airtight tin. Light and damp spoil loose tea much sooner "
    "than that. Store the airtight tin in a dark cupboard, well away from the kettle and from "
    "anything that has a strong smell."
)
DRINK = " Drink loose tea while it is hot."
BREAK = {"boundary": {"Loose tea keeps": 4}}


@pytest.mark.parametrize(
    ("above", "is_major", "marker"),
    [
        ("# Tea\n\n## Brewing\n\n", 1, "##"),
        ("# Tea\n\n## Brewing\n\n", -1, "###"),
        ("# Tea\n\n", 1, "##"),
        ("# Tea\n\n", -1, "##"),
        ("", -1, "##"),
        ("# Water\n\nUse fresh water.\n\n# Brewing\n\n", 1, "#"),
    ],
)
def test_the_heading_gets_the_right_level(above, is_major, marker):
    source = f"{above}{BREWING}\n\n{STORING}\n"
    revised = fixed(source, **BREAK, level={"Loose tea keeps": is_major})
    heading = revised.split("\n\n")[-2]
    assert heading.split()[0] == marker
    assert revised.replace(f"{heading}\n\n", "") == source


@pytest.mark.parametrize(
    "source",
    [
        f"{BREWING}\n\n## Storing\n\n{STORING}",
        f"{BREWING} {STORING}",
        f"{BREWING} Remember this:\n\n{STORING}",
        f"{BREWING}\n\n- {STORING}",
        f"{BREWING}\n\nStoring tea\n\n{STORING}",
        f"> {BREWING}\n\n{STORING}",
        f"{BREWING}\n\nLoose tea keeps if you run:\n\n```\nseal\n```\n\nIt is shut. It stays so.",
        f"{BREWING}\n\nLoose tea keeps in these:\n\n- A tin.\n- A jar.\n\nShut it. It stays so.",
        f"{BREWING}\n\nLoose tea keeps for a year.",
    ],
)
def test_no_heading_is_asked_for_where_none_could_stand(source):
    assert messages(source, **BREAK) == []


def test_a_bold_run_in_counts_as_a_heading():
    _, findings = check(f"{BREWING}\n\n**Storing.** {STORING}", boundary={"Storing": 9})
    assert findings == []


def test_a_short_section_or_a_backward_glance_needs_a_higher_score():
    long = BREWING + DRINK * 32
    assert len(messages(f"{long}\n\n{STORING}", boundary={"Loose tea keeps": 2.5})) == 1
    assert messages(f"{BREWING}{DRINK}\n\n{STORING}", boundary={"Loose tea keeps": 2.5}) == []
    assert messages(f"{long}\n\nHowever, {STORING}", boundary={"However": 2.5}) == []


def test_a_break_after_code_needs_a_higher_score_where_the_writer_uses_headings():
    text = f"{BREWING}{DRINK * 32}\n\n```\nbrew\n```\n\n{STORING}"
    headed = "".join(f"## {title}\n\nSee to it.\n\n" for title in ("Water", "Pots", "Cups", "Tea"))
    assert len(messages(text, boundary={"Loose tea keeps": 2.5})) == 1
    assert messages(headed + text, boundary={"Loose tea keeps": 2.5}) == []
    assert len(messages(headed + text, boundary={"Loose tea keeps": 3.5})) == 1


def test_a_break_among_other_long_sections_needs_a_higher_score():
    filler = DRINK * 32
    last = f"## Tea\n\n{BREWING}{filler}\n\n{STORING}"

    def found(body, score):
        before = "".join(f"## {title}\n\n{body}\n\n" for title in ("Water", "Pots", "Cups"))
        return len(messages(before + last, boundary={"Loose tea keeps": score}))

    assert found("See to it.", 2.5) == 1
    assert found(f"See to it.{filler}", 2.5) == 0
    assert found(f"See to it.{filler}", 3) == 1


def test_a_wholly_new_subject_needs_a_lower_score():
    before = BREWING + DRINK * 40
    too_short_to_tell = "Bees swarm in early summer. A swarm rests on a branch. Scouts fly out."
    bees = f"{too_short_to_tell} The best nest wins."
    assert messages(f"{before}\n\n{STORING}", boundary={"Loose tea keeps": 0}) == []
    assert len(messages(f"{before}\n\n{bees}", boundary={"Bees": 0})) == 1
    assert messages(f"{before}\n\n{bees}", boundary={"Bees": -2}) == []
    assert messages(f"{before}\n\n{too_short_to_tell}", boundary={"Bees": 0}) == []
