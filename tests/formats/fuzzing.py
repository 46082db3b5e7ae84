"""Half-typed and mangled documents, for the property tests and for benchmarks/fuzz_readers.py."""

from tests.formats.checks import check_invariants
from tests.formats.essay import essay

from leadr.errors import LimitError
from leadr.formats import format_named
from leadr.parsing import Parser

_COMMON = [
    *["\n", "\n", "\n\n", "\n\n", " ", " ", "  ", "    ", "\t", "\r\n", "\r", "\x0c", "\u2028"],
    *["We left. ", "It rained", "word", "Then", ". ", "? ", "e.g. ", "A", "1. ", "- ", "* ", "> "],
    *["é", "e\u0301", "🦉", "\ud83e", "\u00a0", "\ufeff", "\0", "“", "”", "https://a.example/b"],
    *"()[]{}<>*_`$#\\/|=+-~^:;!@%&'\".,",
]
# A bar separates the fragments, and a pilcrow stands for a line end.
_MARKDOWN = (
    "¶# |¶## |¶```|¶~~~|**|![|](u)|][r]|¶[r]: u¶|[^1]|¶[^1]: |<!--|-->|<div>|</div>|¶<Note>¶"
    "|¶</Note>¶|<b>|</b>|<br>|¶<p>|</p>|¶<h2>|</h2>|¶<li>|¶<table>|</table>|<code>|</code>|$$|¶$$¶"
    "|¶:::|¶::: tip¶|¶!!! note¶    |¶> [!TIP]¶> |{{ x }}|{%|%}|{{< a >}}|{.c}|{#i}|¶---¶|¶===¶"
    "|&amp;|¶: |[@key]|^[|@ref|{/*|*/}|¶import a from 'b'¶|¶+---+¶|[[|]]|- [ ] |\\(|\\)|:smile:"
    "|¶{% comment %}|{% endcomment %}|==|++a++|"
    "¶{{% tip %}}¶|¶{{% /tip %}}¶|¶```{note}¶|¶  ```"
)
FRAGMENTS = {
    "markdown": _MARKDOWN,
    "mdx": _MARKDOWN,
    "quarto": _MARKDOWN,
    "rst": "¶====¶|¶----¶|¶.. |¶.. note:: |¶.. note::¶|¶.. code:: c¶|::¶¶  |``|**|:ref:`|`_| <a>|"
    "¶   |¶:f: |¶.. [1] | [1]_| [Ab]_|¶.. _a:¶|¶>>> |¶+---+|¶== ==¶|:math:`|¶#. |¶.. only:: a¶|"
    "¶..¶|:cite:`|¶-a  b",
    "latex": "\\section{|\\section|\\chapter*{A}|\\begin{itemize}|\\end{itemize}|\\item |\\item[|"
    "\\begin{equation}|\\end{equation}|\\begin{verbatim}|\\end{verbatim}|\\begin{document}|"
    "\\end{document}|\\begin{|\\emph{|\\textbf{|\\footnote{|\\cite{a}|\\ref{|\\label{a}|\\[|\\]|$$|"
    "\\verb+|\\url{|\\newcommand{\\a}{|\\newcommand{\\b}[2]{#2 x. Y #1}|\\def\\c{\\c. \\a}|\\a|\\b|"
    "\\c|\\\\|\\'e|\\paragraph{|\\par|\\iffalse|\\fi|\\input{a}|``|''|}{|\\SI{|\\enquote{|\\gls{",
    "asciidoc": "¶= |¶== |¶----¶|¶====¶|¶____¶|¶--¶|¶////¶|¶// |¶[source]¶|¶[NOTE]¶|¶NOTE: |¶.T¶|"
    "¶:a: b¶|{a}|{nbsp}|¶+¶|:: |<<a,|>>|link:a[|footnote:[|stem:[|kbd:[|image::a[]|**|++|[[a]]|"
    "((|))|¶ifdef::a[]¶|&#42;|¶```¶|cite:[|[.r]|¶[[[a]]]",
    "org": "¶* |¶** TODO |¶#+begin_src¶|¶#+end_src¶|¶#+begin_quote¶|¶#+end_quote¶|¶# |¶#+title: |"
    "¶#+begin_comment¶|¶#+end_comment¶|¶:PROPERTIES:¶|¶:END:¶|[[a][|]]|[[|[fn:1]|¶[fn:1] |[fn::|"
    "[cite:@a]|{{{m(|)}}}|¶#+macro: m $1¶|\\(|\\)|\\[|\\]|¶\\begin{a}|¶\\end{a}|¶: | :t:¶| :: |"
    "\\alpha|¶#+caption: |¶* COMMENT ",
    "typst": "¶= |¶== |¶+ |¶/ |```|//|/*|*/|#a|#a(|#a[|¶#quote[|¶#figure(|¶#let a = [b]¶|¶#set a(|"
    '#link("a")[|#footnote[|#{|#(|<l>|@l|$ | $|\\u{41}|\\u{d800}|¶#heading[|]¶|)¶|#if a |#cite(|#"',
    "text": "¶=====¶|¶-----¶|¶1.2. |¶Title¶¶|¶Q: |¶# |¶> > |¶• |   x   y",
}


def fragments(format):
    comment = format_named(format).comment
    markers = [f"\n{comment(text)}\n" for text in ("leadr:summary", "/leadr:summary", "a note")]
    return [*_COMMON, *markers, *FRAGMENTS[format].replace("¶", "\n").split("|") * 2]


def versions(format, random):
    """A starting text, and what a few random edits make of it."""
    pieces = fragments(format)
    start = random.randrange(1200)
    source = random.choice(("", essay(format)[start : start + 300], _paragraphs(pieces, random)))
    for _ in range(4):
        at = random.randint(0, len(source))
        typed = "".join(random.choices(pieces, k=random.choice((1, 3, 8, 25))))
        source = source[:at] + typed + source[at + random.choice((0, 0, 1, 20)) :]
        yield source


def _paragraphs(pieces, random):
    """Many short blocks, so that an edit has unchanged ones on both sides."""
    words = ["Go on.", "Go on.", "# References", "# Aim", "In 1999.", "- it"]
    marked = ["".join(random.choices(pieces, k=2)) for _ in range(2)]
    return "\n\n".join(random.choices(words + marked, k=12))


def check_versions(format, sources):
    """Every version parses soundly, and as if there had been no others."""
    parser = Parser()
    try:
        for source in sources:
            document = parser.parse(source, format)
            check_invariants(document)
            assert document == Parser().parse(source, format), "history matters"
    except LimitError:
        return
