"""Matching sentences gathered into groups of passages, with those most worth a look first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from leadr.document import Span
from leadr.model.bundle import Bundle
from leadr.model.encoder import Progress
from leadr.repeats.differences import NEAR_COPY, Rarity, compare, wording
from leadr.repeats.matching import Match, matches_among
from leadr.repeats.passages import Group, GroupKind, Passage
from leadr.repeats.ranking import ranked


def find_groups(sentences: Sequence[Passage], bundle: Bundle, progress: Progress) -> list[Group]:
    """Each group spans at least two files, and each sentence is in one group at most."""
    by_wording = defaultdict(list)
    for sentence in sentences:
        by_wording[wording(sentence.text)].append(sentence)
    copies = list(by_wording.values())
    matches = matches_among([same[0].text for same in copies], _homes(copies), bundle, progress)
    groups = [
        _group([copies[index] for index in members], similarity, bundle.rarity)
        for members, similarity in _clusters(len(copies), matches)
        if len({one.path for index in members for one in copies[index]}) > 1
    ]
    return ranked(_joined(groups))


def _homes(copies: list[list[Passage]]) -> list[int]:
    """A number for the file that holds a wording, or one of its own if several files do."""
    files: dict[str, int] = {}
    return [
        files.setdefault(same[0].path, len(files)) if same[0].path == same[-1].path else -1 - index
        for index, same in enumerate(copies)
    ]


def _clusters(count: int, matches: list[Match]) -> Iterator[tuple[list[int], float]]:
    """Each member matches the first, as chains of matches drift from one subject to another."""
    partners = defaultdict(list)
    for match in matches:
        partners[match.first].append((match.second, match.similarity))
        partners[match.second].append((match.first, match.similarity))
    # Those that disagree gather first, so that no other group takes one side away.
    disagreeing = {match.first for match in matches if match.comparison.first}

    def precedence(index: int) -> tuple[bool, float]:
        return index not in disagreeing, -sum(close for _, close in partners.get(index, ()))

    taken: set[int] = set()
    for first in sorted(range(count), key=precedence):
        if first not in taken:
            free = {other: s for other, s in partners.get(first, ()) if other not in taken}
            taken.update((first, *free))
            yield [first, *free], min(free.values(), default=1.0)


def _group(copies: list[list[Passage]], similarity: float, rarity: Rarity) -> Group:
    """The first wording is compared with each of the others, and each of those with the first."""
    first, *others = [same[0].text for same in copies]
    passages, likeness = [], 1.0
    for same in copies:
        marks = {}
        for text in {passage.text for passage in same}:
            found = [compare(text, to, rarity) for to in (others if same is copies[0] else [first])]
            marks[text] = tuple(sorted({span for one in found for span in one.first}))
            likeness = min([likeness, *(one.likeness for one in found)])
        passages += [replace(passage, differences=marks[passage.text]) for passage in same]
    passages.sort(key=lambda passage: (passage.path, passage.first))
    kind: GroupKind = "rewording" if likeness < NEAR_COPY else "near-copy" if others else "copy"
    if any(passage.differences for passage in passages):
        kind = "disagreement"
    return Group(kind, similarity, tuple(passages))


def _joined(groups: list[Group]) -> list[Group]:
    """Groups that follow one another in every file become one. A disagreement stays by itself."""
    runs: list[list[Group]] = []
    by_next_start: dict[tuple[tuple[str, int], ...], list[Group]] = {}
    for group in sorted(groups, key=lambda one: (one.passages[0].path, one.passages[0].first)):
        if group.kind == "disagreement":
            runs.append([group])
            continue
        run = by_next_start.pop(tuple((one.path, one.first) for one in group.passages), [])
        if not run:
            runs.append(run)
        run.append(group)
        by_next_start[tuple((one.path, one.last + 1) for one in group.passages)] = run
    return [_as_one(run) for run in runs]


def _as_one(run: list[Group]) -> Group:
    passages = tuple(
        replace(
            parts[-1],
            text=" ".join(part.text for part in parts),
            first=parts[0].first,
            span=Span(parts[0].span.start, parts[-1].span.end),
            line=parts[0].line,
            column=parts[0].column,
        )
        for parts in zip(*(group.passages for group in run), strict=True)
    )
    kinds = {group.kind for group in run}
    kind = kinds.pop() if len(kinds) == 1 else "near-copy"
    return Group(kind, fmean(group.similarity for group in run), passages)
