"""How much prose the readers find, and how much markup they let through.

    python -m benchmarks.reading FOLDER [--show]

The reference parsers are `pandoc` (3.12 was used) and, for Typst, `pip install typst-syntax`.

Recall is the share of the reference's words that we read too, counted with multiplicity over its
paragraphs, items, quotations, notes and proofs, without code, math, citations, tables or figures.
A sentence looks marked up if it has a sign of markup that is not code to the reference. The next
column leaves out those signs that the reference prints too, which the writer typed as text.
"""

import argparse
import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typst_syntax

from leadr.formats import format_for_path
from leadr.parsing import Parser
from leadr.words import words_of
from leadr.workspace.files import read_text

READERS = {
    "markdown": "commonmark_x-smart",
    "mdx": "commonmark_x-smart",
    "quarto": "markdown-smart",
}
READERS |= {"text": "commonmark", "latex": "latex", "rst": "rst"}
UNREAD = ("Table", "Figure", "Image", "Header", "Cite", "Math", "Code", "CodeBlock")
TYPST_UNREAD = ("heading", "equation", "letbinding", "showrule", "setrule", "forloop")
MARKUP = re.compile(
    r"\\[A-Za-z]+|\*\*|``|`\w|\w`|\]\(|\]\[|\[\[|\[\^|\{\{|\{%|\{[#.:]|</?[A-Za-z][^<>]*>|&\w+;"
    r"|:::|!!!|(?<!\S)[*_]\w[^*_]*\w[*_](?!\w)|\$[^$\s][^$]*\$|#\w+[\[(]|#\+\w|\w:\S*\[|\|.*\|"
)


def strings(node: Any, skipped: tuple[str, ...]) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from strings(child, skipped)
    elif isinstance(node, dict):
        tag, content = node.get("t", ""), node.get("c")
        if tag == "Str":
            yield content
        elif tag in ("Code", "CodeBlock") and tag not in skipped:
            yield content[1]
        elif tag in ("Emph", "Strong", "Link", "Span", "SmallCaps", "Underline"):
            yield from strings(content, skipped)
        else:
            yield " "
            if tag not in skipped and not is_bibliography(tag, content):
                yield from strings(content, skipped)
                yield " "


def is_bibliography(tag: str, content: Any) -> bool:
    return tag == "Div" and "thebibliography" in content[0][1]


def reference(source: str, format: str) -> Any:
    """The reference's blocks, or None where it cannot read the file."""
    if format == "typst":
        # Pandoc would run the code, and stop at a package or template that is not there.
        return list(typst_nodes(typst_syntax.Source.detached(source).root()))
    if format == "asciidoc":
        # Pandoc has no preprocessor, and takes these lines for prose.
        source = re.sub(r"(?m)^(?:ifn?def|ifeval|endif|include)::.*\n", "", source)
    if format == "text":
        # As Markdown, with the prose at the margin, and so only what lies deeper as code.
        margin = Counter(re.findall(r"(?m)^ *(?=[A-Za-z].{50})", source)).most_common(1)
        source = re.sub(rf"(?m)^ {{0,{len(margin[0][0]) if margin else 0}}}", "", source)
    command = ["pandoc", "--sandbox", "--from", READERS.get(format, format), "--to", "json"]
    run = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    return None if run.returncode else json.loads(run.stdout)["blocks"]


def typst_nodes(node: Any) -> Iterator[dict[str, Any]]:
    """A Typst syntax tree as the few kinds of Pandoc's nodes that matter here."""
    kind, text = repr(node.kind()).rpartition(".")[2].lower().replace("_", ""), node.full_text()
    if kind in ("text", "smartquote"):
        yield {"t": "Str", "c": text}
    elif kind == "raw":
        yield {"t": "Code", "c": ["", text]}
    elif node.is_leaf() or kind in TYPST_UNREAD or text.startswith(("figure(", "table(")):
        yield {"t": "Space"}
    else:
        for child in node.children():
            yield from typst_nodes(child)


def counted(text: str) -> Counter[str]:
    return Counter(word for word in words_of(text.lower()) if word.isalpha())


def measure(path: Path, format: str, show: bool) -> Counter[str]:
    source = read_text(path)
    sentences = [sentence.text for sentence in Parser().parse(source, format).sentences]
    blocks = reference(source, format)
    expected = counted("".join(strings(blocks, UNREAD)))
    printed = " ".join("".join(strings(blocks, ("Math",))).split())
    # Markup that the reference fails on too is excused only inside its code.
    prose = " ".join("".join(strings(blocks, UNREAD)).split())
    marked = [
        text
        for text in sentences
        if any(printed.count(sign) <= prose.count(sign) for sign in MARKUP.findall(text))
    ]
    missed = expected - counted(" ".join(sentences))
    if show:
        print(path.name, "has no reference" if blocks is None else f"misses {missed.total()}")
        print(*(f"    {text[:150]}\n" for text in marked), end="")
    return Counter(
        files=1,
        compared=blocks is not None,
        sentences=len(sentences),
        marked=len(marked),
        leaked=sum(any(sign not in printed for sign in MARKUP.findall(text)) for text in marked),
        expected=expected.total(),
        missed=missed.total(),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true", help="print the sentences with markup")
    arguments = parser.parse_args()
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(arguments.folder.rglob("*")):
        if format := format_for_path(path):
            totals[format.name] += measure(path, format.name, arguments.show)
    print(
        "| Format | Files (with a reference) | Sentences | Look marked up "
        "| Not so in the reference | Prose read |"
    )
    print("| --- " * 6 + "|")
    for name, total in totals.items():
        recall = f"{1 - total['missed'] / total['expected']:.1%}" if total["expected"] else "-"
        print(
            f"| {name} | {total['files']} ({total['compared']}) | {total['sentences']:,} "
            f"| {total['marked'] / total['sentences']:.2%} "
            f"| {total['leaked'] / total['sentences']:.2%} | {recall} |"
        )


if __name__ == "__main__":
    main()
