"""Matching sentences gathered into groups of passages, with those most worth a look first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from leadr.document import Span
from leadr.model.bundle import Bundle
from leadr.repeats.differences import compare, wording
from leadr.repeats.matching import Match, Progress, matches_among
from leadr.repeats.passages import Group, GroupKind, Passage


def find_groups(sentences: Sequence[Passage], bundle: Bundle, progress: Progress) -> list[Group]:
    """Each group spans at least two files, and each sentence is in one group at most."""
    by_wording = defaultdict(list)
    for sentence in sentences:
        by_wording[wording(sentence.text)].append(sentence)
    copies = list(by_wording.values())
    matches = matches_among([same[0].text for same in copies], _homes(copies), bundle, progress)
    groups = [
        _group([copies[index] for index in members], similarity)
        for members, similarity in _clusters(len(copies), matches)
        if len({one.path for index in members for one in copies[index]}) > 1
    ]
    return _ranked(_joined(groups))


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
    taken: set[int] = set()
    for first in sorted(range(count), key=lambda one: -sum(s for _, s in partners.get(one, ()))):
        if first not in taken:
            free = {other: s for other, s in partners.get(first, ()) if other not in taken}
            taken.update((first, *free))
            yield [first, *free], min(free.values(), default=1.0)


def _group(copies: list[list[Passage]], similarity: float) -> Group:
    passages = []
    for same in copies:
        others = [other[0].text for other in copies if other is not same]
        # The first member stands against all the rest, and each of those against the first.
        others = others if same is copies[0] else others[:1]
        marks = {
            text: tuple(sorted({span for other in others for span in _marks(text, other)}))
            for text in {passage.text for passage in same}
        }
        passages += [replace(passage, differences=marks[passage.text]) for passage in same]
    passages.sort(key=lambda passage: (passage.path, passage.first))
    disagrees = any(passage.differences for passage in passages)
    kind: GroupKind = "disagreement" if disagrees else "copy" if len(copies) == 1 else "rewording"
    return Group(kind, similarity, tuple(passages))


def _marks(text: str, other: str) -> tuple[Span, ...]:
    """A comparison depends on the order of its texts, and both must see the same one."""
    return compare(text, other).first if text < other else compare(other, text).second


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
    kind = run[0].kind if len({group.kind for group in run}) == 1 else "rewording"
    return Group(kind, min(group.similarity for group in run), passages)


def _ranked(groups: list[Group]) -> list[Group]:
    """Disagreements, then the rest. Two versions of one page share many passages, so each further
    group from the same files counts for less, and other files get their turn."""
    seen: Counter[tuple[bool, frozenset[str]]] = Counter()
    ranks = []
    for group in sorted(groups, key=_worth, reverse=True):
        agrees = group.kind != "disagreement"
        files = agrees, frozenset(passage.path for passage in group.passages)
        seen[files] += 1
        ranks.append(((agrees, -_worth(group) / seen[files] ** 2), group))
    return [group for _, group in sorted(ranks, key=lambda rank: rank[0])]


def _worth(group: Group) -> float:
    if group.kind == "disagreement":
        return group.similarity
    return group.similarity * min(len(passage.text.split()) for passage in group.passages)
