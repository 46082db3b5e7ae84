import pytest
from tests.rules.scored import MANIFEST, check, fixed, messages

from leadr.rules import fixes_for

STRAY = "Otters hold hands while they sleep."
GARDEN = f"""\
# Beans

## Sowing

Sow the beans in the first week of spring. Space them about a foot apart.

Water the rows well on the same day. Keep the birds off with a net.

## Picking

Pick the pods while they still snap. {STRAY} Regular picking keeps the plants cropping.

Freeze the pods that you cannot eat. Blanch them for two minutes first.

Compost the stalks at the end of autumn. Leave the roots to feed the soil.
"""
OTTERS = {"Otters": 3}


def test_a_stray_with_no_better_place_is_off_topic():
    document, [finding] = check(GARDEN, stray_sentence=OTTERS)
    assert (finding.code, finding.text) == ("off-topic", STRAY)
    assert document.source[finding.span.start : finding.span.end] == STRAY
    assert fixed(GARDEN, stray_sentence=OTTERS) == GARDEN.replace(f" {STRAY}", "")


def test_a_stray_with_a_home_names_its_line_and_moves_there():
    late = "Sow the last beans before the spring ends."
    source, options = (
        GARDEN.replace(STRAY, late),
        {"stray_sentence": {late: 3}, "home": "Sow the b"},
    )
    assert messages(source, **options) == ["This sentence fits better at line 5."]
    expected = GARDEN.replace(f" {STRAY}", "").replace("of spring.", f"of spring. {late}")
    assert fixed(source, **options) == expected


def test_no_place_is_named_that_has_nothing_to_do_with_the_stray():
    _, [finding] = check(GARDEN, stray_sentence=OTTERS, home="Sow the")
    assert finding.code == "off-topic"


def test_a_place_next_door_is_not_worth_a_move():
    _, [finding] = check(GARDEN, stray_sentence=OTTERS, home="Regular picking")
    assert finding.code == "off-topic"


def test_a_paragraph_moves_to_a_gap_between_paragraphs():
    options = {"stray_paragraph": {"Sow more": 3}, "home": "Space them"}
    paragraph = "Sow more beans in the second week. Space them further apart.\n\n"
    source = GARDEN.replace("Compost", f"{paragraph}Compost")
    assert messages(source, **options) == ["This paragraph fits better at line 5."]
    expected = GARDEN.replace("Water the", f"{paragraph}Water the")
    assert fixed(source, **options) == expected


def test_a_stray_paragraph_is_one_finding_and_not_two_missing_headings():
    found = messages(
        GARDEN,
        stray_paragraph={"Freeze": 5},
        stray_sentence={"Freeze": 3, "Blanch": 3},
        boundary={"Freeze": 6, "Compost": 6},
    )
    assert found == ["This paragraph does not connect to what is around it."]


@pytest.mark.parametrize(("sensitivity", "count"), [("low", 0), ("normal", 1), ("high", 2)])
def test_sensitivity_chooses_the_threshold(sensitivity, count):
    scores = {"Otters": 3, "Keep the birds": 1.5}
    assert len(messages(GARDEN, stray_sentence=scores, sensitivity=sensitivity)) == count


def test_confidence_is_a_half_at_the_normal_threshold_whatever_the_sensitivity():
    _, [finding] = check(GARDEN, stray_sentence={"Otters": 2}, sensitivity="high")
    assert finding.confidence == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    "place",
    [
        f"- {STRAY}",
        f"> {STRAY}",
        "Otters hold hands while they sleep and",
        "Otters hold hands for the following reasons:",
        f"Note: this is an aside. {STRAY}",
        f"The guide says this:\n\n{STRAY}",
        f"## References\n\nMost of it is folklore. {STRAY}",
        f"## Changelog\n\n### Added\n\nMost of it is folklore. {STRAY}",
        f"## [1.2.0] - 2020-01-02\n\nMost of it is folklore. {STRAY}",
    ],
)
def test_text_that_need_not_flow_is_never_flagged(place):
    assert (
        messages(f"Sow the beans in the first week of spring.\n\n{place}\n", stray_sentence=OTTERS)
        == []
    )


def test_prose_beside_code_needs_a_higher_score_unless_it_is_unrelated():
    source = GARDEN.replace("cropping.\n", "cropping.\n\n```\npick --all\n```\n")
    assert messages(source, stray_sentence={"Regular picking": 4}) == []
    assert len(messages(source, stray_sentence={"Regular picking": 5})) == 1
    assert len(messages(GARDEN, stray_sentence={"Regular picking": 4})) == 1
    assert len(messages(source, stray_sentence={"Otters": 2.5})) == 1


def test_a_colon_excuses_the_one_line_that_it_announces():
    source = GARDEN.replace("plants cropping.", "pods coming, like so:")
    assert len(messages(source, stray_paragraph={"Freeze": 5})) == 1
    one_line = source.replace(" Blanch them for two minutes first.", "")
    assert messages(one_line, stray_paragraph={"Freeze": 5}) == []


def test_a_paragraph_that_leads_into_code_is_excused_unless_it_is_unrelated():
    source = GARDEN.replace("two minutes first.", "two minutes first:\n\n```\nblanch\n```")
    assert messages(source, stray_paragraph={"Freeze": 5}) == []
    otters = source.replace(
        "Freeze the pods that you cannot eat.", "Sea mammals often float in large rafts."
    )
    otters = otters.replace("Blanch them for two minutes first", "They float on it")
    assert len(messages(otters, stray_paragraph={"Sea mammals": 1})) == 1


def test_a_bundle_may_doubt_paragraphs_but_not_unrelated_ones(monkeypatch):
    otters = GARDEN.replace(
        "Freeze the pods that you cannot eat. Blanch them for two minutes first.",
        "Sea mammals often float in large rafts. They float on it.",
    )
    assert len(messages(GARDEN, stray_paragraph={"Freeze": 5})) == 1
    monkeypatch.setattr(MANIFEST, "paragraph_doubt", 3)
    assert messages(GARDEN, stray_paragraph={"Freeze": 5}) == []
    assert len(messages(otters, stray_paragraph={"Sea mammals": 1})) == 1


def test_no_removal_is_offered_that_would_strand_the_next_sentence():
    source = GARDEN.replace("Regular picking keeps", "This means that picking keeps")
    document, [finding] = check(source, stray_sentence=OTTERS)
    assert fixes_for(document, finding, lambda stem: 8) == []


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("snap.", "So the otters hold hands while they sleep."),
        ("snap:", "The otters hold hands when pods snap."),
        ("snap.", "Pick the pods and plants while they snap."),
    ],
    ids=["refers back", "is announced", "is like its neighbours"],
)
def test_a_sentence_with_a_visible_tie_needs_a_higher_score(before, sentence):
    source = GARDEN.replace(f"snap. {STRAY}", f"{before} {sentence}")
    assert len(messages(GARDEN, stray_sentence={STRAY: 2.4})) == 1
    assert messages(source, stray_sentence={sentence: 2.4}) == []
    assert len(messages(source, stray_sentence={sentence: 6})) == 1


def test_a_sentence_whose_words_are_used_further_off_needs_a_higher_score():
    source = GARDEN.replace("Sow the beans", "Otters sleep and hold hands. Sow the beans")
    assert len(messages(GARDEN, stray_sentence={STRAY: 2.4})) == 1
    assert messages(source, stray_sentence={STRAY: 2.4}) == []
    assert len(messages(source, stray_sentence={STRAY: 3.4})) == 1
