"""What the commands and environments of LaTeX and its common packages do to prose."""

import re

from leadr.document import Kind


def _listed(names: str) -> frozenset[str]:
    return frozenset(names.split())


SECTIONS = {"part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4}
INCLUDING = _listed("input include subfile import subimport bibliography lstinputlisting")
DEFINING = _listed("newcommand renewcommand providecommand DeclareRobustCommand def gdef")
BOLD = _listed("textbf paragraph subparagraph")
CODE = _listed("texttt url path nolinkurl code lstinline mintinline")
NAMED_CITATIONS = _listed("citet Citet textcite Textcite citeauthor citealt citetalias")
ACRONYMS = _listed("gls Gls glspl Glspl ac Ac acs acl acf acp acrshort acrlong acrfull")

# Neither they nor their arguments are read.
UNSPOKEN = _listed(
    """
    footnote footnotetext footnotemark endnote thanks marginpar sidenote todo caption captionof
    title subtitle author date affil affiliation altaffiltext altaffilmark address email institute
    keywords shorttitle shortauthors vspace hspace addvspace setlength addtolength setcounter
    addtocounter stepcounter refstepcounter newcounter newlength includegraphics includepdf
    documentclass usepackage bibliographystyle addbibresource printbibliography nocite pagestyle
    thispagestyle pagenumbering markboth markright addcontentsline addtocontents hypersetup
    newenvironment renewenvironment newtheorem theoremstyle NewDocumentCommand DeclareMathOperator
    RenewDocumentCommand newacronym newglossaryentry glossary nomenclature color definecolor rule
    phantom hphantom vphantom lstset tikzset tikz graphicspath fontsize linespread enlargethispage
    frametitle framesubtitle epigraph selectlanguage hyphenation newgeometry begin end inferrule
    """
)
# They take no argument and say nothing.
SILENT = _listed(
    """
    noindent indent centering raggedright raggedleft maketitle tableofcontents listoffigures
    listoftables appendix frontmatter mainmatter backmatter newpage clearpage cleardoublepage
    pagebreak nopagebreak linebreak nolinebreak allowbreak smallskip medskip bigskip vfill hfill
    protect relax xspace unskip ignorespaces leavevmode sloppy fussy qed qedhere em it bf tt sc sl
    rm sf itshape bfseries ttfamily scshape slshape upshape rmfamily sffamily mdseries normalfont
    tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge selectfont
    makeatother fi else item par pause hline null nobreak begingroup endgroup bgroup egroup
    makeatletter phantomsection acknowledgments acknowledgements displaystyle frenchspacing
    """
)
WORDS = {
    "textasciigrave": "`",
    **dict.fromkeys(("newline", "quad", "qquad", "enspace", "space", "thinspace", "and"), " "),
    **dict.fromkeys(("ldots", "dots", "textellipsis"), "…"),
    "LaTeX": "LaTeX",
    "LaTeXe": "LaTeX2e",
    "TeX": "TeX",
    "BibTeX": "BibTeX",
    "today": "today",
    "eg": "e.g.",
    "ie": "i.e.",
    "etal": "et al.",
    "etc": "etc.",
    "cf": "cf.",
    "slash": "/",
    "textbackslash": "\\",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textbar": "|",
    "textemdash": "—",
    "textendash": "–",
    "textless": "<",
    "textgreater": ">",
    "S": "§",
    "textquotesingle": "'",
    "textquotedbl": '"',
    "textunderscore": "_",
    "textdegree": "°",
    "copyright": "©",
    "textregistered": "®",
    "texttrademark": "™",
    "pounds": "£",
    "euro": "€",
    "ss": "ß",
    "o": "ø",
    "O": "Ø",
    "ae": "æ",
    "AE": "Æ",
    "oe": "œ",
    "aa": "å",
    "AA": "Å",
    "l": "ł",
    "L": "Ł",
    "i": "i",
    "j": "j",
    "P": "¶",
    "dag": "†",
    "ddag": "‡",
    "percent": "%",
}
ACCENTS = {
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    "u": "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    "r": "\u030a",
    "H": "\u030b",
    "v": "\u030c",
    "c": "\u0327",
    "k": "\u0328",
}

_MATH = re.compile(r"equation|align(?!ment)|gather|multline|eqnarray|math|split|cases|^array")
_KINDS = (
    (
        Kind.OPAQUE,
        re.compile(
            r"(?i)verbatim|listing|minted|code|figure|tab(?:le|ular|bing|u)|tikz|picture|algorithm"
            r"|bibliography|^(?:comment|alltt|titlepage|filecontents|prooftree|keywords?|CCSXML)"
        ),
    ),
    (Kind.ITEM, re.compile(r"itemize|enum|description|list|item$|desc$")),
    (Kind.QUOTE, re.compile(r"quot|verse")),
    (
        Kind.BODY,
        re.compile(
            r"^(?:document|multicols|sloppypar|(?:sub)?appendi|refsection|\w*spac(?:e|ing)"
            r"|otherlanguage|letter|samepage|linenumbers|justify|landscape)"
        ),
    ),
)


def environment_kind(name: str) -> Kind | None:
    """None for displayed math, which is part of its sentence. An unknown one is set apart."""
    if _MATH.search(name):
        return None
    return next((kind for kind, names in _KINDS if names.search(name)), Kind.ASIDE)


def environment_end(name: str) -> str:
    return rf"\\end *\{{{re.escape(name)}\}}"
