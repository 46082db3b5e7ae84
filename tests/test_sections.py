import pytest
from tests.handmade import analysis_of

from leadr.errors import NoSummaryError
from leadr.sections import section_at, section_titled

GUIDE = """Boats need care.

# Hull

Scrape it yearly.

## Hull paint

Use two coats.

# 2. Sails & ropes

Dry them well.
"""


def covered(analysis, section):
    return analysis.document.source[slice(*section.span)]


@pytest.mark.parametrize(
    ("cursor", "expected"),
    [
        ("Boats", "Boats need care."),
        ("Scrape", "# Hull\n\nScrape it yearly.\n\n## Hull paint\n\nUse two coats."),
        ("\n# 2.", "## Hull paint\n\nUse two coats."),
        ("well", "# 2. Sails & ropes\n\nDry them well."),
    ],
)
def test_a_section_includes_its_subsections(cursor, expected):
    analysis = analysis_of(GUIDE)
    assert covered(analysis, section_at(analysis, GUIDE.index(cursor))) == expected


def test_without_headings_a_section_is_the_detected_one():
    source = "Oak floats.\n\nElm rots.\n\nBread rises.\n\nCake sinks.\n"
    analysis = analysis_of(source, topics=["Bread"])
    assert covered(analysis, section_at(analysis, len(source))) == "Bread rises.\n\nCake sinks."
    assert covered(analysis, section_at(analysis, 0)).strip() == "Oak floats.\n\nElm rots."


@pytest.mark.parametrize(
    ("title", "expected"),
    [("hull", "Hull"), (" HULL  PAINT", "Hull paint"), ("sails", "2. Sails & ropes")],
)
def test_titles_as_people_type_them(title, expected):
    assert section_titled(analysis_of(GUIDE), title).title == expected


def test_an_unknown_title_names_the_nearest():
    with pytest.raises(NoSummaryError, match=r'titled "Hull pint"\. Did you mean "Hull paint"'):
        section_titled(analysis_of(GUIDE), "Hull pint")
