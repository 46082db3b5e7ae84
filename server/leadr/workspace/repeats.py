"""The search for one paragraph's repeats among a project's files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from leadr.document import Document, Span
from leadr.errors import LeadrError
from leadr.formats import format_for_path
from leadr.model.bundle import Bundle
from leadr.model.encoder import Progress
from leadr.parsing import Parser
from leadr.repeats.matching import Gist, confirmed
from leadr.repeats.passages import Passage, says_enough, sentences_of
from leadr.workspace.files import read_text


@dataclass(frozen=True, slots=True)
class Echo:
    """A sentence elsewhere that says what one of the sentences asked about says."""

    # An index into those sentences, and where in its text it disagrees with the passage.
    asked: int
    asked_differences: tuple[Span, ...]
    passage: Passage
    similarity: float


def said_elsewhere(
    sentences: Sequence[str],
    files: Sequence[Path],
    bundle: Bundle,
    progress: Progress,
    buffers: Mapping[Path, str] | None = None,
) -> list[Echo]:
    """Disagreements come first, then the closest. A file that cannot be read is passed over.

    `progress` hears of files read, and may raise to cancel. `buffers` stand in for saved files.
    """
    asked = [Gist(text, bundle) for text in sentences]
    worth_asking = [index for index, text in enumerate(sentences) if says_enough(text)]

    def still_at(done: int) -> Progress:
        return lambda *_: progress(done, len(files))

    echoes = []
    for done, path in enumerate(files):
        progress(done, len(files))
        try:
            passages = sentences_of(str(path), _document(path, buffers or {}))
        except LeadrError:
            continue
        gists = [*asked, *(Gist(passage.text, bundle) for passage in passages)]
        pairs = [
            (ours, theirs)
            for ours in worth_asking
            for theirs in range(len(asked), len(gists))
            if gists[ours].overlap(gists[theirs], bundle)
        ]
        for match in confirmed(pairs, gists, bundle, still_at(done)):
            passage = passages[match.second - len(sentences)]
            marked = replace(passage, differences=match.comparison.second)
            echoes.append(Echo(match.first, match.comparison.first, marked, match.similarity))
    progress(len(files), len(files))
    return sorted(echoes, key=lambda echo: (not echo.passage.differences, -echo.similarity))


def _document(path: Path, buffers: Mapping[Path, str]) -> Document:
    markup = format_for_path(path)
    source = buffers[path] if path in buffers else read_text(path)
    return Parser().parse(source, markup.name if markup else "text")
