"""Plants faults in a sound text, and records what it did as labels."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from leadr.document import Kind
from leadr.model.overlaps import WINDOW
from leadr_training.fitting import UNLABELLED
from leadr_training.heads.drafts import Block, Draft, Pool, rows_of, sections_of
from leadr_training.heads.network import SCORES

NO_PLACE = 2 * WINDOW + 1

# By words, as the budgets of false alarms are.
_WORDS_A_FAULT = 300
_SHORTEST_MOVE = 7
_SHORTEST_MOVER = 6

_Choice = TypeVar("_Choice")


class Damage:
    """One draft, with fresh faults. `others` are drafts to take strays from."""

    def __init__(
        self, original: Draft, others: Sequence[Draft], pool: Pool, random: Random
    ) -> None:
        self.draft = [block.copy() for block in _abridged(original, random)]
        self._original, self._others, self._pool, self._random = original, others, pool, random
        self._labels: dict[str, dict[int, int]] = {score: {} for score in SCORES}
        self._foreign: set[int] = set()
        self._moved: set[int] = set()
        # Rows that a fault involves. No second fault may use them.
        self._used: set[int] = set()

        faults: list[tuple[Callable[[], None], float]] = [
            (self._add_foreign_sentence, 1.6),
            (self._move_sentence, 4.0),
            (self._add_foreign_paragraph, 0.8),
            (self._move_paragraph, 2.0),
            (self._bury_lead, 1.2),
            (self._drop_opening, 0.4),
        ]
        # The amount varies, or one fault would be evidence for the next.
        words = sum(pool.sentences[row].words for row in rows_of(self.draft))
        expected = words / _WORDS_A_FAULT * random.uniform(0.2, 1.8)
        count = int(expected + random.random())
        self._interrupt()
        for fault in random.choices(
            [f for f, _ in faults], [share for _, share in faults], k=count
        ):
            fault()
        self._hide_headings()

    def labels(self) -> NDArray[np.int64]:
        """`[row, score]`: 0, 1, or `UNLABELLED` where a score does not apply."""
        table, opens_section = [], True
        for block in self.draft:
            for place, row in enumerate(block.rows):
                is_body = block.kind is Kind.BODY
                starts = is_body and place == 0
                applies = {
                    "boundary": starts and not opens_section,
                    "level": False,
                    "stray_sentence": is_body,
                    "stray_paragraph": starts,
                    "buried": is_body and not (starts and opens_section),
                    "abrupt": starts and opens_section,
                }
                table.append(
                    [
                        self._labels[score].get(row, 0) if applies[score] else UNLABELLED
                        for score in SCORES
                    ]
                )
                if applies["boundary"]:
                    table[-1][SCORES.index("level")] = self._labels["level"].get(row, UNLABELLED)
            opens_section = block.kind is Kind.HEADING or (opens_section and not block.rows)
        return np.array(table, dtype=np.int64)

    def places(self) -> NDArray[np.int64]:
        """For each row, the gap within the window where it belongs."""
        rows = rows_of(self.draft)
        index = {row: place for place, row in enumerate(rows)}
        headings = {block.rows[0] for block in self.draft if block.kind is Kind.HEADING}
        places = np.full(len(rows), WINDOW, dtype=np.int64)
        for place, row in enumerate(rows):
            if row in headings or row in self._labels["stray_sentence"]:
                places[place] = UNLABELLED
            if row in self._foreign and self._labels["stray_sentence"].get(row) == 1:
                places[place] = NO_PLACE
            elif row in self._moved and row - 1 in index and row - 1 not in self._moved:
                offset = index[row - 1] - place
                gap = WINDOW + offset + (offset < 0)
                places[place] = gap if abs(offset) <= WINDOW else NO_PLACE
        return places

    def _add_foreign_sentence(self) -> None:
        row, spot = self._pick(self._movers(self._stranger())), self._pick(self._spots())
        if row is not None and spot and row not in self._used:
            self._put_after(spot, row, "stray_sentence")
            self._foreign.add(row)

    def _move_sentence(self) -> None:
        # A paragraph's first sentence strays less often, and is harder to tell from a new topic.
        row = self._pick(self._movers(self.draft, first_too=self._random.random() < 0.15))
        if row is None:
            return
        spot = self._pick([spot for spot in self._spots() if abs(spot[1] - row) >= _SHORTEST_MOVE])
        if spot:
            self._lift(row)
            self._put_after(spot, row, "stray_sentence")

    def _add_foreign_paragraph(self) -> None:
        block = self._pick(self._whole_paragraphs(self._stranger()))
        if block is None:
            return
        rows = block.rows[: 1 if self._random.random() < 0.2 else None]
        targets = sections_of(self.draft)
        if len(rows) > 1 and self._random.random() < 0.2:
            targets = [
                [heading, opener]
                for heading, opener in pairwise(self.draft)
                if heading.kind is Kind.HEADING and opener.kind is Kind.BODY
            ]
            self._labels["abrupt"][rows[0]] = UNLABELLED
            at_end = 0.0
        else:
            at_end = 0.7
        if self._put_paragraph(Block(Kind.BODY, rows), targets, at_end):
            self._foreign.update(rows)

    def _move_paragraph(self) -> None:
        sections = sections_of(self.draft)
        shared = [block for section in sections if len(section) > 1 for block in section]
        block = self._pick(self._whole_paragraphs(shared))
        if block is None:
            return
        if len(sections) > 1:
            targets = [section for section in sections if block not in section]
        else:
            far = 2 * _SHORTEST_MOVE
            targets = [
                [b for b in sections[0] if b.rows and (b.rows[0] - block.rows[0]) * side > far]
                for side in (-1, 1)
            ]
        if self._put_paragraph(block.copy(), targets, at_end=0.15):
            self.draft.remove(block)

    def _bury_lead(self) -> None:
        section = self._pick([s for s in sections_of(self.draft) if len(rows_of(s)) >= 5])
        if section is None:
            return
        lead, *rest = rows_of(section)
        after = rest[min(self._random.choice((2, 3, 3, 3, 4, 5, 7)), len(rest) - 1)]
        spot = self._pick([spot for spot in self._spots() if spot[1] == after])
        if spot and rest[0] not in self._used and self._can_move(lead):
            self._lift(lead)
            self._put_after(spot, lead, "buried")
            self._labels["stray_sentence"][lead] = UNLABELLED
            self._mark(rest[0], "abrupt")

    def _drop_opening(self) -> None:
        section = self._pick([s for s in sections_of(self.draft) if len(rows_of(s)) >= 6])
        if section is None:
            return
        opening = rows_of(section)[: self._random.randint(2, 4)]
        if self._used.isdisjoint(opening):
            for row in opening[:-1]:
                self._lift(row)
            self._mark(opening[-1], "abrupt")

    def _interrupt(self) -> None:
        """The corpora lost their code and lists, so stand-ins go where real documents have them."""
        rate = self._random.choice((0, 0, 0.05, 0.2))
        blocks: Draft = []
        for block in self.draft:
            follows_prose = bool(blocks) and blocks[-1].kind is Kind.BODY
            if block.kind is Kind.BODY and follows_prose and self._random.random() < rate:
                # Unread text may carry the thread, so half the time a paragraph is lost to it.
                blocks.append(Block(Kind.OPAQUE, []))
                if self._random.random() < 0.5:
                    continue
            blocks.append(block)
        self.draft = blocks

    def _hide_headings(self) -> None:
        random = self._random
        share = random.choices((0, 0.2, 0.5, 1), (35, 12, 13, 40))[0]
        levels = [block.level for block in self.draft if block.kind is Kind.HEADING]
        top = min((level for level in levels if level > 1), default=1)
        shown, hidden, blocks = top, None, []
        for block in self.draft:
            is_title = block.level == 1 and top > 1
            # A wall of text often has a title, so a title must not be a sign of good structure.
            if block.kind is Kind.HEADING and random.random() < share / (2 if is_title else 1):
                hidden = min(block.level, hidden or block.level)
                continue
            if block.kind is Kind.HEADING:
                shown, hidden = max(block.level, top), None
            elif hidden and block.rows:
                self._labels["boundary"][block.rows[0]] = 1
                self._labels["level"][block.rows[0]] = int(hidden <= shown)
                hidden = None
            blocks.append(block)
        self.draft = blocks
        if share == 1 and random.random() < 0.25:
            self._unparagraph()

    def _unparagraph(self) -> None:
        """Some people write a sentence to a paragraph."""
        self.draft = [Block(b.kind, [row], b.level) for b in self.draft for row in b.rows]
        for row in self._foreign | self._moved:
            self._labels["stray_paragraph"][row] = UNLABELLED

    def _stranger(self) -> Draft:
        other = self._random.choice(self._others)
        return [] if other is self._original else other

    def _movers(self, draft: Draft, first_too: bool = True) -> list[int]:
        body = (block for block in draft if block.kind is Kind.BODY)
        return [row for b in body for row in b.rows[not first_too :] if self._can_move(row)]

    def _can_move(self, row: int) -> bool:
        long_enough = self._pool.sentences[row].words >= _SHORTEST_MOVER
        return long_enough and row not in self._used and not self._ends_in_colon(row)

    def _whole_paragraphs(self, draft: Draft) -> list[Block]:
        return [
            block
            for block in draft
            if block.kind is Kind.BODY
            and len(block.rows) >= 2
            and self._used.isdisjoint(block.rows)
        ]

    def _spots(self) -> list[tuple[Block, int]]:
        """The sentences that another may be put after, each with its paragraph."""
        return [
            (block, row)
            for block in self.draft
            if block.kind is Kind.BODY
            for row in block.rows
            if row not in self._used
        ]

    def _put_after(self, spot: tuple[Block, int], row: int, score: str) -> None:
        block, previous = spot
        block.rows.insert(block.rows.index(previous) + 1, row)
        self._used.add(previous)
        self._mark(row, score)

    def _put_paragraph(self, block: Block, sections: list[list[Block]], at_end: float) -> bool:
        """`at_end` is how often it may close a section, where it is half a missing heading."""
        stop = None if self._random.random() < at_end else -1
        before = self._pick(
            [
                other
                for section in sections
                for other in section[:stop]
                if self._used.isdisjoint(other.rows[-1:])
            ]
        )
        if before is None:
            return False
        self.draft.insert(self.draft.index(before) + 1, block)
        self._mark(block.rows[0], "stray_paragraph")
        self._used.update(block.rows, before.rows[-1:])
        self._labels["stray_sentence"].update(dict.fromkeys(block.rows, UNLABELLED))
        return True

    def _lift(self, row: int) -> None:
        block = next(block for block in self.draft if row in block.rows)
        block.rows.remove(row)
        if not block.rows:
            self.draft.remove(block)
        self._moved.add(row)
        self._used.update((row - 1, row))

    def _mark(self, row: int, score: str) -> None:
        self._labels[score][row] = 1
        self._used.add(row)

    def _ends_in_colon(self, row: int) -> bool:
        return self._pool.sentences[row].text.endswith(":")

    def _pick(self, choices: Sequence[_Choice]) -> _Choice | None:
        return self._random.choice(choices) if choices else None


def _abridged(draft: Draft, random: Random) -> Draft:
    """Some sections go, so that a boundary does not lie between the same two each epoch."""
    share, kept, blocks = random.choice((0, 0, 0.15, 0.3)), True, []
    for block in draft:
        if block.kind is Kind.HEADING:
            kept = random.random() >= share
        if kept:
            blocks.append(block)
    return blocks if any(block.kind is Kind.BODY for block in blocks) else draft
