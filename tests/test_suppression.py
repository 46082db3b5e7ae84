import pytest
from tests.handmade import applied, parse

from leadr.document import Kind
from leadr.editing import ignore_finding
from leadr.findings import Finding
from leadr.formats import FORMAT_NAMES, format_named
from leadr.suppression import opts_out, unsuppressed


def flag_everything(document, code):
    return [
        Finding(code, "", sentence.text, document.span_of(index), 0.5, range(index, index + 1))
        for index, sentence in enumerate(document.sentences)
        if document.paragraph_of(index).kind is not Kind.HEADING
    ]


def left(source, code="off-topic", format="markdown"):
    """The first words of the sentences whose findings stay."""
    document = parse(source, format)
    findings = unsuppressed(document, flag_everything(document, code))
    return " ".join(finding.text.split()[0] for finding in findings)


def between(first, second=""):
    return f"Ann rows.\n\n{first}\n\nBob sails.\n\nCat swims.\n\n{second}\n\nDan dives.\n"


@pytest.mark.parametrize("format", FORMAT_NAMES)
def test_off_and_on_in_every_format(format):
    comment = format_named(format).comment
    assert left(between(comment("leadr: off"), comment("leadr: on")), format=format) == "Ann Dan"


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("leadr: off", "Ann"),
        ("LeadR:OFF", "Ann"),
        ("leadr off", "Ann"),
        ("leadr: off for the appendix", "Ann"),
        ("leadr: off off-topic", "Ann"),
        ("leadr: off misplaced", "Ann Bob Cat Dan"),
        ("leadr: off-topic is wrong here", "Ann Bob Cat Dan"),
        ("leadr: ignore", "Ann Cat Dan"),
        ("leadr : Ignore Off-Topic", "Ann Cat Dan"),
        ("leadr: ignore misplaced,off_topic", "Ann Cat Dan"),
        ("leadr: ignore: off-topic", "Ann Cat Dan"),
        ("leadr: ignore off-topic -- a joke, on purpose", "Ann Cat Dan"),
        ("leadr: ignore misplaced -- it is not off-topic", "Ann Bob Cat Dan"),
        ("leadr: ignore off-topc", "Ann Bob Cat Dan"),
        ("leadr: ignore repetiton, missplaced", "Ann Bob Cat Dan"),
        ("leadr: ignore-file", ""),
        ("leadr: ignore file", ""),
        ("leadr: ignore-file repetition", "Ann Bob Cat Dan"),
        ("ask whether leadr: off works", "Ann Bob Cat Dan"),
    ],
)
def test_comments_as_people_type_them(comment, expected):
    assert left(between(f"<!-- {comment} -->")) == expected


def test_one_rule_can_be_switched_on_again():
    source = between("<!-- leadr: off -->", "<!-- leadr: on repetition -->")
    assert (left(source, "repetition"), left(source, "misplaced")) == ("Ann Dan", "Ann")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Ann rows. <!-- leadr: ignore -->\n\nBob sails.", "Bob"),
        ("Ann rows.\n<!-- leadr: ignore -->\n\nBob sails.", "Bob"),
        ("Ann rows.\n\n<!-- leadr: ignore -->\nBob sails.\n\nCat swims.", "Ann Cat"),
        ("# Sea\n<!-- leadr: ignore -->\n\nAnn rows.\n\nBob sails.", "Bob"),
        ("<!-- leadr: ignore -->\n# Sea\n\nAnn rows.\n\nBob sails.\n\n# Sky\n\nCat flies.", "Cat"),
        ("Ann rows.\n\n<!-- leadr: ignore -->\n", "Ann"),
        ("```\n<!-- leadr: off -->\n```\n\nAnn rows.", "Ann"),
    ],
)
def test_what_ignore_covers(source, expected):
    assert left(source) == expected


@pytest.mark.parametrize(
    ("front_matter", "silent"),
    [
        ("---\ntitle: Sea\nleadr: false\n---\n", True),
        ("---\r\nleadr: False # a draft\r\n---\r\n", True),
        ("+++\nleadr = false\n+++\n", True),
        ("---\nleadr: true\n---\n", False),
        ("---\ntitle: 'leadr: false'\n---\n", False),
        ("---\nplugins:\n  leadr: false\n---\n", False),
    ],
)
def test_front_matter_opts_out(front_matter, silent):
    assert opts_out(parse(front_matter + "Ann rows.")) is silent
    assert left(front_matter + "Ann rows.") == ("" if silent else "Ann")


@pytest.mark.parametrize("format", FORMAT_NAMES)
def test_the_comment_that_a_fix_writes_silences_that_finding_alone(format):
    document = parse("Ann rows.\n\nBob sails.\n\nCat swims.\n", format)
    source = applied(document, ignore_finding(document, flag_everything(document, "misplaced")[1]))
    assert left(source, "misplaced", format) == "Ann Cat"
    assert left(source, "repetition", format) == "Ann Bob Cat"
