import pytest
from tests.formats.checks import blocks, cuts, parse

CASES = {
    "wrapped": ("The bus came\nafter dark.", ["body: The bus came after dark."]),
    "heading": ("## Route\nTake the bus.", ["h2: Route", "body: Take the bus."]),
    "setext": ("Route. Map\n===\n\nStops\n---", ["h1: Route. Map", "h2: Stops"]),
    "heading id": ("# Route {#route} #\n## Stops {/*stops*/}", ["h1: Route", "h2: Stops"]),
    "empty heading": ("#\n\nGo.", ["opaque", "body: Go."]),
    "yaml": ("---\ndraft: no\n\ntags: [a]\n---\nTake the bus.", ["body: Take the bus."]),
    "toml": ("+++\ndraft = 1\n+++\nTake the bus.", ["body: Take the bus."]),
    "json": ('{\n  "draft": 1\n}\nTake the bus.', ["body: Take the bus."]),
    "rule, not front matter": ("---\n\nGo.\n\n---", ["opaque", "body: Go.", "opaque"]),
    "fence": ("```sh\nOne. Two.\n\n# Three\n```\nGo.", ["opaque", "body: Go."]),
    "fence in fence": ("````\n```\n\nNot read.\n````\nGo.", ["opaque", "body: Go."]),
    "fence in item": ("- ```\n  a\n\n  ```\n\nGo.", ["opaque", "body: Go."]),
    "open fence": ("Go.\n\n```\nNot read.\n\nNor this.", ["body: Go.", "opaque"]),
    "indented code": ("Go.\n\n    Not read.", ["body: Go.", "opaque"]),
    "table": ("Stop | Time\n---|---\nMill. | Nine.", ["opaque"]),
    "grid table": ("+----+----+\n| A. | B. |\n+----+----+", ["opaque"]),
    "display math": ("$$\\beta. \\gamma$$\n\n$$\na\n\n- b\n$$", ["opaque", "opaque"]),
    "inline math": ("Let $x. y$ be \\(\\pi\\).", ["body: Let xy be π."]),
    "prices": ("It was $5. Now it is $7.", ["body: It was $5. | Now it is $7."]),
    "inline code": ("The `panic!` Macro is `a. B` here.", ["body: The panic! Macro is a. B here."]),
    "empty brackets": ("Later [][][][]", ["body: Later [][][][]"]),
    "entities": ("Salt &amp; pepper&nbsp;go \\*in\\*.", ["body: Salt & pepper go *in*."]),
    "links": (
        "See [a](u), [b][far], [c] and d[0][1].\n\nGo.\n\n[c]: u",
        ["body: See a, b, c and d[0][1].", "body: Go."],
    ),
    "image": ("![A bus. Red.](bus.png)\n\nIt is red ![i](i.png).", ["opaque", "body: It is red."]),
    "caption": ("*Figure 2: The bus.*", ["opaque"]),
    "picture with caption": ("![Bus](bus.png)\n*The bus at dawn.*", ["opaque"]),
    "footnote": ("Go.[^a] Stay.\n\n[^a]: A note.", ["body: Go. | Stay.", "aside: A note."]),
    "lists": ("1. One.\n\n   More.\n   - [x] Two.", ["item: One.", "item: More.", "item: Two."]),
    "definition": ("Bus\n\n: A vehicle.", ["item: Bus", "item: A vehicle."]),
    "heading in quote": ("> # Not a section", ["quote: Not a section"]),
    "alert": ("> [!TIP]\n> Sit in front.", ["opaque", "aside: Sit in front."]),
    "admonition": ('!!! tip "A"\n\n    Sit.\n\nGo.', ["opaque", "aside: Sit.", "body: Go."]),
    "fenced div": (":::tip\nSit.\n\nWait.\n:::\nGo.", ["aside: Sit.", "aside: Wait.", "body: Go."]),
    "inline html": ("Press <kbd>Ctrl.</kbd> <b>Now</b>,<br>go.", ["body: Press Ctrl. Now, go."]),
    "html blocks": (
        "<h3>Route</h3>\n<p>Go.</p>\n<li>Sit.</li>",
        ["h3: Route", "body: Go.", "item: Sit."],
    ),
    "html table": ("<table>\n\n<tr><td>\n\nNot read.\n\n</td></tr></table>", ["opaque"]),
    "details": ("<details>\n<summary>Why</summary>\n\nSo.\n\n</details>", ["opaque", "aside: So."]),
    "comment": ("<!-- One.\n\nTwo. -->\n\nGo <!-- x --> on.", ["body: Go on."]),
    "hugo": ('{{< figure src="a" >}}\nSee [it]({{< ref "b" >}}).', ["opaque", "body: See it."]),
    "hugo note": ("{{% note %}}\nSit.\n{{% /note %}}\nGo.", ["aside: Sit.", "body: Go."]),
    "liquid note": ("{% hint a %}\n\nSit.\n\n{% endhint %}\n\nGo.", ["aside: Sit.", "body: Go."]),
    "myst note": (
        "```{tip}\nSit.\n\nWait.\n```\nGo.",
        ["aside: Sit.", "aside: Wait.", "body: Go."],
    ),
    "bold line": ("**Fares**\nThey rose.", ["body: Fares | They rose."]),
    "liquid": ("Use {{ site.name }} {% if a %}now{% endif %}.", ["body: Use name now."]),
    "liquid code": ("{% highlight c %}\nOne.\n\nTwo.\n{% endhighlight %}", ["opaque"]),
    "attributes": ("Go :bus: ==on== ++ctrl+c++.\n{: .note}", ["body: Go on ctrl+c.", "opaque"]),
    "bibliography": ("# References\n\nAbe, K. (2001). Buses.", ["h1: References", "opaque"]),
    "unfinished alert": ("!!! a\n[!", ["opaque", "opaque"]),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_markdown(source, expected):
    assert blocks(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<Tip>\nTake the bus.\n</Tip>", ["aside: Take the bus."]),
        ("<Tip>Take the bus.</Tip>", ["aside: Take the bus."]),
        ("<A>\n  <B x={{a: 1}}>\n      Sit.\n  </B>\n</A>\n\nGo.", ["aside: Sit.", "body: Go."]),
        ("import A from 'a'\nexport const b = 1\n\nGo.", ["opaque", "body: Go."]),
        ("<Chart\n  data={[1,\n\n2]}\n/>\n\nGo.", ["opaque", "body: Go."]),
        ("Ask {props.name} {/* Why? */} <Icon /> first.", ["body: Ask name first."]),
    ],
)
def test_mdx(source, expected):
    assert blocks(source, "mdx") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("```{r}\n#| echo: false\n```", ["opaque"]),
        ("It floats [see @abe01, p. 3].^[A note.] Go.", ["body: It floats. | Go."]),
        ("See @fig-bus for [more]{.aside}.", ["body: See fig-bus for more."]),
        ("::: {#fig-a}\nA caption.\n:::", ["opaque"]),
    ],
)
def test_quarto(source, expected):
    assert blocks(source, "quarto") == expected


def test_a_span_holds_the_markup_at_its_edges():
    assert cuts("**Sit.** [Wait](u).[^1] `Go` on.") == ["**Sit.**", "[Wait](u).[^1]", "`Go` on."]


@pytest.mark.parametrize("source", ["> Sit.\n> Sit.", "- Sit.  \r\n  Sit.", "Sit. \nSit."])
def test_equal_sentences_have_their_own_places(source):
    document = parse(source)
    first, second = source.index("Sit."), source.rindex("Sit.")
    assert [document.span_of(0), document.span_of(1)] == [(first, first + 4), (second, second + 4)]


def test_markup_across_sentences_holds_them_in_place():
    document = parse("Sit. *Wait. Look.* Go <!-- x --> on. Stop.")
    assert [one.detachable for one in document.sentences] == [True, False, False, False, True]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("**Fares.** They rose.", True),
        ("**Fares**: they rose.", True),
        ("**Fares and zones**", True),
        ("**Fares** rose.", False),
        ("The **fares.** They rose.", False),
    ],
)
def test_run_in(source, expected):
    assert parse(source).paragraphs[0].run_in is expected
