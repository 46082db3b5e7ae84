import pytest
from tests.formats.checks import blocks, cuts, parse

CASES = {
    "preamble": (
        "\\documentclass{a}\nNot read.\n\\begin{document}\nGo.\n\\end{document}\nNor this.",
        ["body: Go."],
    ),
    "sections": (
        "\\section*{One}\\label{a}\nGo.\n\\subsection[T]{Two}",
        ["h1: One", "body: Go.", "h2: Two"],
    ),
    "chapters": ("\\chapter{One}\n\\section{Two}", ["h1: One", "h2: Two"]),
    "pandoc's anchors": ("\\hypertarget{a}{%\n\\section{One}\\label{a}}", ["h1: One"]),
    "across an equation": (
        "The area is\n\\begin{equation}\n  a = b, \\label{e}\n\\end{equation}\nwhere $b$ is fixed.",
        ["body: The area is a=b, where b is fixed."],
    ),
    "ended by an equation": (
        "We get \\[ a = b. \\] Then stop.",
        ["body: We get a=b. | Then stop."],
    ),
    "between sentences": ("Look.\n$$a. b$$\nThen stop.", ["body: Look. | Then stop."]),
    "equation alone": ("\\begin{align*}a\n\n b\\end{align*}", ["opaque"]),
    "comments": ("Ten 5\\% off. % No. Way.\nGo.", ["body: Ten 5% off. | Go."]),
    "signs": ("``Caf\\'e'' na\\\"{\\i}ve---1--2~m\\dots", ['body: "Café" naïve—1–2 m…']),
    "styles": ("{\\em One} \\textcolor{red}{two} \\href{u}{three}.", ["body: One two three."]),
    "code": ("Use \\verb|a%. B| or \\texttt{c\\_d}.", ["body: Use a%. B or c_d."]),
    "address": ("See \\url{http://a.b/%7e}. Go.", ["body: See http://a.b/%7e. | Go."]),
    "citations": (
        "It floats~\\cite[p.~2]{abe01}. \\citet{roy99} agrees, as in \\cite{lim}.",
        ["body: It floats. | Roy agrees, as in Lim."],
    ),
    "reference": ("See Figure~\\ref{fig:bus}.", ["body: See Figure bus."]),
    "abbreviated reference": (
        "By Eq.~\\eqref{a} and fig.~\\ref{b}.",
        ["body: By Eq. a and fig. b."],
    ),
    "footnote": ("Go.\\footnote{One.\n\nTwo.} Stay\\index{a}.", ["body: Go. | Stay."]),
    "list": (
        "\\begin{itemize}[a]\\item One.\\item[b] Two.\\end{itemize}",
        ["item: One.", "item: Two."],
    ),
    "quotation": ("\\begin{quote}Sit.\\end{quote}Go.", ["quote: Sit.", "body: Go."]),
    "proof": (
        "\\begin{proof}[Idea]\nCount.\n\nAdd.\n\\end{proof}",
        ["aside: Count.", "aside: Add."],
    ),
    "figure": ("\\begin{figure}\\caption{A bus.}\n\nRed.\\end{figure}", ["opaque"]),
    "verbatim": ("\\begin{verbatim}\n\\section{No}\n\\end{verbatim}", ["opaque"]),
    "switched off": ("Go \\iffalse no.\n\nNo \\fi on.", ["body: Go on."]),
    "macro": (
        "\\newcommand{\\tool}{\\textsc{Big} Lever\\xspace}\nUse \\tool{} now.",
        ["body: Use Big Lever now."],
    ),
    "macro with arguments": (
        "\\newcommand{\\by}[2][x]{made by #2}\\def\\no#1{}\nIt is \\by{Ana}\\no{Hidden.}.",
        ["body: It is made by Ana."],
    ),
    "macro for a reference": (
        "\\def\\fig#1{Figure~\\ref{f:#1}}See \\fig{bus}.",
        ["body: See Figure bus."],
    ),
    "macro for a section": (
        "\\newcommand{\\step}[1]{\\section{#1}}\n\\step{One}",
        ["opaque", "h1: One"],
    ),
    "macros for an equation": (
        "\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}So \\be a_1 \\ee holds.",
        ["body: So a1 holds."],
    ),
    "circular macro": ("\\def\\a{\\b\\b}\\def\\b{\\a\\a}Go \\a on.", ["body: Go on."]),
    "sentence end in a macro": ("So\\def\\c{. A}\\c", ["body: So. A"]),
    "unknown macro": (
        "We use \\Coq{} here.\n\n\\widget{a.b}",
        ["body: We use Coq here.", "opaque"],
    ),
    "signs in math": ("It holds if $a \\sim \\sqrt{b}$.", ["body: It holds if a∼√b."]),
    "half typed": ("Go \\emph{on. It is $x", ["body: Go on. | It is x"]),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_latex(source, expected):
    assert blocks(source, "latex") == expected


def test_the_root_lends_its_macros_and_the_file_overrides_them():
    root = "\\newcommand{\\one}{red}\\newcommand{\\two}{green}%\\def\\one{no}"
    source = "\\renewcommand{\\two}{blue}It is \\one\\ and \\two."
    assert blocks(source, "latex", root) == ["body: It is red and blue."]


def test_a_paragraph_command_is_a_run_in():
    source = "Sit.\n\\paragraph{Fares} They rose."
    assert blocks(source, "latex") == ["body: Sit.", "body: Fares | They rose."]
    assert parse(source, "latex").paragraphs[1].run_in


def test_a_span_holds_its_citation_and_footnote():
    source = "\\emph{Sit} \\cite{a}. Go.\\footnote{Now.} % Why?\nStop."
    assert cuts(source, "latex") == ["\\emph{Sit} \\cite{a}.", "Go.\\footnote{Now.}", "Stop."]


def test_blocks_hold_their_whole_environment():
    source = "\\begin{itemize}\n\\item One.\n\\item Two.\n\\end{itemize}"
    first, last = parse(source, "latex").paragraphs
    assert (first.span.start, last.span.end) == (0, len(source))
    assert cuts(source, "latex") == ["One.", "Two."]
