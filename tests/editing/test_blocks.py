import pytest
from tests.handmade import applied, block, parse, row

from leadr.editing import move_blocks, move_paragraph, remove_paragraph
from leadr.findings import Place
from leadr.sections import with_subsections


def removed(source, format="markdown"):
    document = parse(source, format)
    edits = remove_paragraph(document, block(document, "Bob"))
    return edits and applied(document, edits)


def moved(source, after, format="markdown"):
    document = parse(source, format)
    edits = move_paragraph(document, block(document, "Bob"), Place(row(document, after), True))
    return edits and applied(document, edits)


def dragged(source, title, before=None, format="markdown"):
    document = parse(source, format)
    section = next(each for each in with_subsections(document.sections) if each.title == title)
    gap = block(document, before) if before else len(document.paragraphs)
    return applied(document, move_blocks(document, section.paragraphs, gap))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Ann rows.\n\nBob sails.\n\nCat swims.\n", "Ann rows.\n\nCat swims.\n"),
        ("Bob sails.\n\nCat swims.", "Cat swims."),
        ("\ufeffBob sails.\r\n\r\nCat swims.", "\ufeffCat swims."),
        ("Ann rows.\r\n\r\nBob sails.\r\n", "Ann rows.\r\n"),
        ("Ann rows.\n\nBob sails.", "Ann rows."),
        ("Ann rows.\n\nBob sails.\n\n\n# Sky\n", "Ann rows.\n\n\n# Sky\n"),
        ("Ann rows.\n\nBob sails.\n# Sky\n", "Ann rows.\n\n# Sky\n"),
    ],
)
def test_removal_leaves_one_gap(source, expected):
    assert removed(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "Bob sails.\n\nThis means we are late.",
        'Bob sails <a id="bob"></a>daily.',
        "Bob packs these:\n\n- oars\n",
        "Bob sails. <!-- ask the harbour --> Cat swims.",
        "- oars\n\nBob sails.\n\n    indented_code()\n",
    ],
)
def test_a_removal_that_would_harm_the_rest_is_not_offered(source):
    assert removed(source) is None


@pytest.mark.parametrize(
    ("source", "format", "expected"),
    [
        ("Bob sails.\r\n\r\nAnn rows.", "markdown", "Ann rows.\r\n\r\nBob sails."),
        (
            "Bob sails.\n\nAnn packs these:\n\n- oars\n- rope\n\nCat swims.\n",
            "markdown",
            "Ann packs these:\n\n- oars\n- rope\n\nBob sails.\n\nCat swims.\n",
        ),
        (
            "<!-- leadr: ignore repetition -->\nBob sails.\n\nAnn rows.\n",
            "markdown",
            "Ann rows.\n\n<!-- leadr: ignore repetition -->\nBob sails.\n",
        ),
        (
            "\\begin{document}\nBob sails.\n\nAnn rows.\n\\end{document}\n",
            "latex",
            "\\begin{document}\n\nAnn rows.\n\nBob sails.\n\\end{document}\n",
        ),
        (
            "Bob sails. So he says.\nAnn rows. So she says.\nCat swims. So we hear.\n",
            "text",
            "Ann rows. So she says.\nBob sails. So he says.\nCat swims. So we hear.\n",
        ),
    ],
)
def test_moving_a_paragraph(source, format, expected):
    assert moved(source, "Ann", format) == expected


def test_a_section_moves_with_its_subsections_code_and_link_targets():
    sea = "# Sea\n\nAnn [rows].\n\n## Oars\n\n```\nrow()\n```\n\n[rows]: oars.md"
    assert dragged(f"{sea}\n\n# Sky\n\nCat flies.\n", "Sea") == f"# Sky\n\nCat flies.\n\n{sea}\n"


@pytest.mark.parametrize(
    ("format", "sea", "sky"),
    [
        ("rst", ".. _sea:\n\nSea\n===\n\nAnn rows.", ".. _sky:\n\nSky\n===\n\nCat flies."),
        ("asciidoc", "[[sea]]\n== Sea\n\nAnn rows.", "[#sky]\n== Sky\n\nCat flies."),
        (
            "latex",
            "\\section{Sea}\n\\label{sea}\nAnn rows.",
            "\\section{Sky}\n\\begin{itemize}\n\\item Cat flies.\n\\end{itemize}",
        ),
    ],
)
def test_anchors_and_environments_stay_with_their_sections(format, sea, sky):
    assert dragged(f"{sea}\n\n{sky}\n", "Sky", "Sea", format) == f"{sky}\n\n{sea}\n"
    assert dragged(f"{sea}\n\n{sky}\n", "Sea", None, format) == f"{sky}\n\n{sea}\n"


@pytest.mark.parametrize(
    ("paragraphs", "before"),
    [(range(1), 2), (range(1, 2), 0), (range(1), 1), (range(9), 0), (range(0), 3), (range(1), -1)],
)
def test_a_drag_that_splits_a_list_or_goes_nowhere_is_refused(paragraphs, before):
    document = parse("Ann rows.\n\n- oars\n- rope\n\nCat swims.\n")
    assert move_blocks(document, paragraphs, before) is None
