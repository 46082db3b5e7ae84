"""The maps as one HTML page. It has no script and loads nothing, and its policy forbids both."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path

from leadr.cli.map import Map, shade
from leadr.cli.terminal import counted, styled
from leadr.report import Section, Sentence
from leadr.rule_pages import headline
from leadr.workspace.checking import Flagged

_SHADES = 10
_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"""
_LEGEND = """<p class="legend">Each column is a sentence, and its colour is strongest where in a
text it sounds at home. Gaps are headings, dashed lines new topics, and dots findings.</p>"""


def page(maps: list[Map], errors: list[str]) -> str:
    title = maps[0].path if len(maps) == 1 else counted(len(maps), "document")
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    parts = [_HEAD, f"<title>leadr: {_text(title)}</title><style>{style}</style></head><body>"]
    parts += [f'<p class="finding">{_text(error)}</p>' for error in errors]
    if len(maps) != 1:
        parts += _index(maps)
    for number, one in enumerate(maps):
        parts += _article(one, f"d{number}", indexed=len(maps) > 1)
    return "\n".join([*parts, "</body></html>"])


def _index(maps: list[Map]) -> Iterator[str]:
    findings = counted(sum(len(one.findings) for one in maps), "finding")
    yield f'<nav id="index"><h1>{counted(len(maps), "document")}</h1>'
    yield f'<p class="facts">{counted(sum(one.words for one in maps), "word")} · {findings}</p>'
    yield "<table><tr><th>Document<th>Words<th>Coherence<th>Findings"
    for number, one in enumerate(maps):
        by_rule = Counter(finding.code for finding in one.findings).most_common()
        listed = ", ".join(f"{count} {code}" for code, count in by_rule)
        coherence = "" if one.coherence is None else f"{one.coherence:.2f}"
        yield f'<tr><td><a href="#d{number}">{_text(one.path)}</a><td>{one.words:,}'
        yield f"<td>{coherence}<td>{listed}"
    yield "</table></nav>"


def _article(one: Map, anchor: str, indexed: bool) -> Iterator[str]:
    facts = [counted(one.words, "word"), counted(len(one.findings), "finding")]
    facts += [] if one.coherence is None else [f"coherence {one.coherence:.2f}"]
    facts += ['<a href="#index">all documents</a>'] if indexed else []
    yield f'<article id="{anchor}"><h1>{_text(one.path)}</h1>'
    yield f'<p class="facts">{" · ".join(facts)}</p>'
    if one.notice:
        yield f"<p>{_text(one.notice)}</p>"
    if one.sentences:
        flagged = _findings_by_sentence(one)
        yield from _heat_map(one, flagged, anchor)
        if one.findings:
            yield '<h2>Findings</h2><ul class="findings">'
            for row, findings in flagged.items():
                for finding in findings:
                    yield f'<li><a href="#{anchor}s{row}">Line {finding.line}</a> {_note(finding)}'
            yield "</ul>"
        yield '<h2>Reverse outline</h2><p class="legend">Each paragraph is reduced to its key '
        yield "sentence. Open one to read it, with each sentence’s place from start to end.</p>"
        yield from _outline(one, flagged, anchor)
    yield "</article>"


def _findings_by_sentence(one: Map) -> dict[int, list[Flagged]]:
    starts = [(sentence.line, sentence.column) for sentence in one.sentences]
    flagged: dict[int, list[Flagged]] = {}
    for finding in one.findings:
        row = max(0, bisect_right(starts, (finding.line, finding.column)) - 1)
        flagged.setdefault(row, []).append(finding)
    return flagged


def _heat_map(one: Map, flagged: dict[int, list[Flagged]], anchor: str) -> Iterator[str]:
    cells = defaultdict(list)
    for column, sentence in enumerate(one.sentences):
        for row, share in enumerate(sentence.position):
            cells[shade(share, _SHADES)].append(f"M{column} {row}h1v1h-1z")
    width, height = len(one.sentences), len(one.sentences[0].position)
    lines = [sentence.line for sentence in one.sentences]
    yield '<figure><div class="axis"><span>start</span><span>end</span></div>'
    yield f'<svg viewBox="0 -1.5 {width} {height + 1.5}" preserveAspectRatio="none">'
    yield "<title>Where each sentence sounds at home</title>"
    for level, paths in sorted(cells.items()):
        yield f'<path class="h{level}" d="{"".join(paths)}"/>'
    for section in one.sections[1:]:
        kind = "detected" if section.detected else "marked"
        column = bisect_right(lines, section.line - 1)
        yield f'<path class="{kind}" d="M{column} 0v{height}"/>'
    for column, findings in flagged.items():
        yield f'<a href="#{anchor}s{column}"><title>{_text(findings[0].message)}</title>'
        yield f'<path class="flag" d="M{column + 0.5} -.8h0"/></a>'
    yield f"</svg></figure>{_LEGEND}"


def _outline(one: Map, flagged: dict[int, list[Flagged]], anchor: str) -> Iterator[str]:
    starts = [paragraph.line for section in one.sections for paragraph in section.paragraphs]
    members = defaultdict(list)
    for row, sentence in enumerate(one.sentences):
        members[max(0, bisect_right(starts, sentence.line) - 1)].append(row)
    number = 0
    for section in one.sections:
        yield _heading(section)
        for paragraph in section.paragraphs:
            rows = members[number]
            number += 1
            opened = " open" if any(row in flagged for row in rows) else ""
            yield f'<details{opened}><summary><span class="line">{paragraph.line}</span>'
            yield f"<span>{_text(paragraph.key_sentence)}</span>"
            yield f'<span class="facts">{counted(paragraph.words, "word")}</span></summary>'
            for row in rows:
                yield _sentence(one.sentences[row], f"{anchor}s{row}", flagged.get(row, []))
            yield "</details>"


def _heading(section: Section) -> str:
    untitled = "New topic, with no heading" if section.detected else "Opening"
    title = f"<em>{untitled}</em>" if section.title is None else _text(section.title)
    words = counted(section.words, "word") if section.words else ""
    return (
        f'<h3 class="level{min(section.level, 4)}"><span class="line">{section.line}</span>'
        f'<span>{title}</span><span class="facts">{words}</span></h3>'
    )


def _sentence(sentence: Sentence, anchor: str, findings: list[Flagged]) -> str:
    cells = "".join(f"<i class=h{shade(share, _SHADES)}></i>" for share in sentence.position)
    text = f"<mark>{_text(sentence.text)}</mark>" if findings else _text(sentence.text)
    notes = "".join(f'<p class="finding">{_note(finding)}</p>' for finding in findings)
    return (
        f'<div class="sentence" id="{anchor}"><span class="strip" '
        f'title="Line {sentence.line}, key score {sentence.key:.2f}">{cells}</span>'
        f"<div>{text}{notes}</div></div>"
    )


def _note(finding: Flagged) -> str:
    return f'<b title="{_text(headline(finding.code))}">{finding.code}</b> {_text(finding.message)}'


def _text(text: str) -> str:
    return escape(styled(text))
