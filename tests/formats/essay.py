"""One essay, written in every format."""

from textwrap import fill
from typing import NamedTuple


class Style(NamedTuple):
    preamble: str
    title: str
    section: str
    emphasis: str
    code: str
    link: str
    ending: str = ""


_MARKDOWN = Style(
    "---\nlang: en\n---\n", "# {}", "## {}", "*{}*", "`{}`", "[{}](https://a.example)"
)
STYLES = {
    "markdown": _MARKDOWN,
    "mdx": _MARKDOWN._replace(preamble="{/* A draft. */}\n", emphasis="<em>{}</em>"),
    "quarto": _MARKDOWN._replace(section="## {} {{.unnumbered}}", emphasis="[{}]{{.mark}}"),
    "rst": Style(
        ".. A draft.\n",
        f"{'=' * 30}\n{{}}\n{'=' * 30}",
        f"{{}}\n{'-' * 30}",
        "*{}*",
        "``{}``",
        "`{} <https://a.example>`_",
    ),
    "latex": Style(
        "\\documentclass{article}\n\\begin{document}\n",
        "\\section{{{}}}",
        "\\subsection{{{}}}\n\\label{{sec:x}}",
        "\\emph{{{}}}",
        "\\texttt{{{}}}",
        "\\href{{https://a.example}}{{{}}}",
        "\\end{document}\n",
    ),
    "asciidoc": Style(":lang: en\n", "= {}", "== {}", "_{}_", "`{}`", "https://a.example[{}]"),
    "org": Style("#+language: en\n", "* {}", "** {}", "/{}/", "~{}~", "[[https://a.example][{}]]"),
    "typst": Style(
        '#set text(lang: "en")\n', "= {}", "== {}", "_{}_", "`{}`", '#link("https://a.example")[{}]'
    ),
    "text": Style("", f"{{}}\n{'=' * 30}", f"{{}}\n{'-' * 30}", "{}", "{}", "{}"),
}

REPEATED = "A gauge that nobody reads at the same hour each day soon tells you nothing of use."
SECTIONS = {
    "Measuring the rain": [
        "A rain gauge is the {plainest} instrument that a weather station owns. "
        "It is a funnel over a bottle, and it has hardly changed in three centuries. "
        "Its readings still decide how large a city builds its drains.",
        "Most errors come from where the gauge stands. "
        "Wind lifts drops over the rim, so a gauge on a roof catches too little. "
        "Trees and walls (e.g. Garden sheds) cast a rain shadow of their own.",
    ],
    "Keeping the record": [
        f"Observers empty the bottle at nine every morning. {REPEATED} "
        "They write the depth in a file called {rain.csv} and send it in each month.",
        "The office compares each record with those of its neighbours. "
        "A station that is always dry on Sundays has an observer who sleeps late. "
        "Dr. Imbert lists such patterns in {the handbook} for new volunteers.",
        "Long records are worth more than precise ones. "
        "A century of rough totals shows a trend that ten careful years would hide. "
        f"{REPEATED} That is why old stations are kept open.",
    ],
}


def essay(format):
    style = STYLES[format]
    blocks = [style.preamble]
    for number, (title, paragraphs) in enumerate(SECTIONS.items()):
        blocks.append((style.section if number else style.title).format(title))
        blocks += [
            fill(paragraph, 70)
            .replace("{plainest}", style.emphasis.format("plainest"))
            .replace("{rain.csv}", style.code.format("rain.csv"))
            .replace("{the handbook}", style.link.format("the handbook"))
            for paragraph in paragraphs
        ]
    return "\n\n".join([*blocks, style.ending])
