import pytest

from leadr.repeats.differences import compare, wording


def marked(first, second):
    found = compare(first, second, lambda stem: 12 if stem in ("marta", "pavel") else 5)
    return [first[slice(*at)] for at in found.first], [second[slice(*at)] for at in found.second]


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("A team may create up to {} projects in a week.", "50", "1,200"),
        ("A team may create up to {} projects in a week.", "five", "20"),
        ("The installer needs version {} of the runtime or later.", "3.9", "3.11"),
        ("Send the signed form to {} before the end of the month.", "Marta", "Pavel"),
        ("The nightly build is uploaded to {} by the release job.", "PyPI", "GitHub"),
        ("{} approves each release before it is published.", "Marta", "Pavel"),
        ("The archive keeps each message for 30 {} at most.", "days", "weeks"),
        ("The archive holds over {} messages from the old list.", "2.5 million", "3 million"),
    ],
)
def test_a_changed_number_or_name_is_marked(template, one, other):
    assert marked(template.format(one), template.format(other)) == ([one], [other])


def test_numbers_that_count_the_same_thing_disagree_in_any_wording():
    first = "Since 2019 we allow 50 projects for each team."
    assert marked(first, "A team can own at most 20 projects.") == (["50"], ["20"])


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("A team may create up to {} projects in a week.", "seven", "7"),
        ("A team may create up to {} projects in a week.", "1,000", "1000"),
        ("A team may create up to {} projects in a week.", "twenty-five", "25"),
        ("The archive holds over {} messages from the old list.", "2.5 million", "2,500,000"),
        ("An attachment to a message may be as large as {}.", "10MB", "10 MB"),
        (
            "The minutes of each meeting are written in {} by the clerk.",
            "Open Office",
            "OpenOffice",
        ),
        ("The results of the trial are shown in Figure {} below.", "2", "5"),
        ("{} the signed form before the end of the month.", "Send", "Return"),
        ("Send the {} form before the end of the month.", "signed", "completed"),
        ("The nightly build is uploaded to {} by the release job.", "Github", "GitHub"),
        ("The pump lifts the water {}to the upper tank.", "", "12 metres "),
    ],
)
def test_other_differences_are_no_disagreement(template, one, other):
    assert marked(template.format(one), template.format(other)) == ([], [])


def test_typography_is_not_wording():
    assert wording("It’s “Seven” days—no more.") == wording("it's 7 days, no more")
