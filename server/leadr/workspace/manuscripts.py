"""A root file and the files that it includes, read as one document."""

import os
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from leadr.assembly import sections_of
from leadr.document import Document, Paragraph, Sentence, Span
from leadr.errors import LeadrError
from leadr.workspace.config import absolute
from leadr.workspace.heading_levels import HeadingLevels
from leadr.workspace.includes import reading_order
from leadr.workspace.sources import Source

if TYPE_CHECKING:
    from leadr.analysis import Analysis


_LINE_FIELDS: tuple[str, ...] = ("line", "end_line")


class _Stretch(NamedTuple):
    name: str
    analysis: "Analysis"
    indices: range
    paragraphs: list[Paragraph]


class _Origin(NamedTuple):
    """From `line` of the whole on, the text is that of the file `name`, from its `own_line`."""

    line: int
    name: str
    own_line: int


@dataclass(frozen=True)
class Manuscript:
    analysis: "Analysis"
    origins: tuple[_Origin, ...]
    warnings: tuple[str, ...] = ()

    def located(self, record: dict[str, Any]) -> dict[str, Any]:
        """A record with lines of the whole, given its own file's `path` and lines."""
        after = bisect_right(self.origins, record["line"], key=lambda origin: origin.line)
        line, name, own_line = self.origins[after - 1]
        moved = {key: record[key] - line + own_line for key in _LINE_FIELDS if key in record}
        return {"path": name, **record, **moved}


def read_manuscript(source: Source) -> Manuscript:
    """Only a file that was asked for by name is followed, as a folder has its parts anyway."""
    root = source.analyze(source.read())
    alone = Manuscript(root, (_Origin(1, source.name, 1),))
    path, project = source.config.path, source.config.root
    if not (source.named and path and project):
        return alone
    order = reading_order(Path(source.name), project)
    warnings = list(order.warnings)
    files: dict[Path, tuple[str, Analysis] | None] = {path.resolve(): (source.name, root)}
    stretches = []
    levels = HeadingLevels(order.parts)
    for part in order.parts:
        if part.path.resolve() not in files:
            config = replace(source.config, path=absolute(part.path))
            included = Source(os.path.normpath(part.path), part.format, config, part.source)
            files[part.path.resolve()] = _analysed(included, warnings)
        if file := files[part.path.resolve()]:
            blocks = file[1].document.paragraphs
            start, stop = (bisect_left(blocks, at, key=lambda b: b.span.start) for at in part.span)
            if start < stop and file[1].predictions:
                relevelled = [levels.in_whole(part, block) for block in blocks[start:stop]]
                stretches.append(_Stretch(*file, range(start, stop), relevelled))
    whole = _joined(stretches) if len(files) > 1 and stretches else alone
    return replace(whole, warnings=tuple(warnings))


def _analysed(included: Source, warnings: list[str]) -> "tuple[str, Analysis] | None":
    try:
        analysis = included.analyze(included.read())
    except LeadrError as error:
        warnings.append(f"{included.name} is left out: {error}")
        return None
    if analysis.predictions is None:
        warnings.append(f"{included.name} is left out, as leadr reads English only.")
    return included.name, analysis


def _joined(stretches: list[_Stretch]) -> Manuscript:
    """Each file keeps the predictions that it has alone, which are those that an editor shows."""
    texts: list[str] = []
    paragraphs: list[Paragraph] = []
    sentences: list[Sentence] = []
    origins, topic_changes, rows = [], [], []
    offset, line = 0, 1
    for name, analysis, indices, blocks in stretches:
        document = analysis.document
        own_line, end = document.lines.line(blocks[0].span.start), blocks[-1].span.end
        # Whole lines are copied, so that columns stay true.
        start = document.lines.starts[own_line - 1]
        origins.append(_Origin(line, name, own_line))
        topic_changes += [
            change._replace(paragraph=change.paragraph - indices.start + len(paragraphs))
            for change in analysis.topic_changes
            if change.paragraph in indices
        ]
        for block in blocks:
            span = Span(block.span.start - start + offset, block.span.end - start + offset)
            paragraphs.append(replace(block, span=span, first=len(sentences)))
            sentences += block.sentences
        rows.append((analysis.predictions, slice(blocks[0].first, blocks[-1].indices.stop)))
        texts.append(document.source[start:end] + " \n")
        offset += len(texts[-1])
        line += document.lines.line(end) - own_line + 1
    first = stretches[0].analysis
    sections = tuple(sections_of(tuple(paragraphs)))
    whole = Document("".join(texts), first.document.format, (*paragraphs,), (*sentences,), sections)
    joined = replace(
        first,
        document=whole,
        predictions=_concatenated(rows),
        findings=(),
        topic_changes=tuple(topic_changes),
    )
    return Manuscript(joined, tuple(origins))


def _concatenated(rows: list[tuple[Any, slice]]) -> Any:
    import numpy as np

    first = rows[0][0]
    columns: dict[str, Any] = {}
    for name in (field.name for field in fields(first)):
        parts = [getattr(predictions, name)[own] for predictions, own in rows]
        is_list = isinstance(parts[0], list)
        columns[name] = (
            [row for part in parts for row in part] if is_list else np.concatenate(parts)
        )
    return replace(first, **columns)
