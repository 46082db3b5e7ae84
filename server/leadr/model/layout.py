"""Where each sentence stands among the paragraphs and headings, as numbers."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from leadr.document import Kind, Paragraph
from leadr.predictions import Floats

# Distances stop here, so that adding a sentence changes the layout of its surroundings only.
_FAR = 64


class Layout(IntEnum):
    """The columns of the `layout` input."""

    # Always 1, which tells a sentence from the zeros past either end.
    PRESENT = 0
    HEADING = 1
    STARTS_PARAGRAPH = 2
    ENDS_PARAGRAPH = 3
    # Something other than running prose, such as code or a list, stands before or after it.
    AFTER_INTERRUPTION = 4
    BEFORE_INTERRUPTION = 5
    SINCE_HEADING = 6
    UNTIL_HEADING = 7
    SINCE_START = 8
    SINCE_PARAGRAPH = 9
    UNTIL_PARAGRAPH = 10
    WORDS = 11
    ENDS_IN_COLON = 12


def layout(paragraphs: Sequence[Paragraph]) -> Floats:
    """A row for each sentence. There must be at least one."""
    sentences = [sentence for block in paragraphs for sentence in block.sentences]
    sizes = np.array([len(block.sentences) for block in paragraphs])
    is_heading = np.array([block.kind is Kind.HEADING for block in paragraphs])
    interrupts = ~is_heading & [block.kind is not Kind.BODY for block in paragraphs]
    titled = is_heading | [block.run_in for block in paragraphs]

    rows = np.arange(len(sentences))
    block = np.repeat(np.arange(len(paragraphs)), sizes)
    since_paragraph = rows - (np.cumsum(sizes) - sizes)[block]
    until_paragraph = sizes[block] - 1 - since_paragraph
    starts, ends = since_paragraph == 0, until_paragraph == 0
    # A colon leads to something, even if the text has lost it.
    colons = np.array([sentence.text.endswith(":") for sentence in sentences])
    leads_on = ends & colons & ~is_heading[block] & ~interrupts[block]
    after_interruption = np.append(False, interrupts[:-1])[block] | np.append(False, leads_on[:-1])
    opens_section = starts & titled[block]

    columns = {
        Layout.PRESENT: np.ones(len(rows)),
        Layout.HEADING: is_heading[block],
        Layout.STARTS_PARAGRAPH: starts,
        Layout.ENDS_PARAGRAPH: ends,
        Layout.AFTER_INTERRUPTION: starts & after_interruption,
        Layout.BEFORE_INTERRUPTION: ends & (np.append(interrupts[1:], False)[block] | leads_on),
        Layout.SINCE_HEADING: _scaled(_since(opens_section)),
        Layout.UNTIL_HEADING: _scaled(_since(opens_section[::-1])[::-1]),
        Layout.SINCE_START: _scaled(rows),
        Layout.SINCE_PARAGRAPH: _scaled(np.minimum(since_paragraph, 12)),
        Layout.UNTIL_PARAGRAPH: _scaled(np.minimum(until_paragraph, 12)),
        Layout.WORDS: _scaled(np.array([sentence.words for sentence in sentences])),
        Layout.ENDS_IN_COLON: colons,
    }
    return np.stack([columns[column] for column in Layout], axis=1, dtype=np.float32)


_LOGARITHMS = np.log1p(np.arange(_FAR + 1)) / 2


def _scaled(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    scaled: NDArray[np.float64] = _LOGARITHMS[np.minimum(counts, _FAR)]
    return scaled


def _since(marked: NDArray[np.bool_]) -> NDArray[np.int64]:
    """How many rows back the last marked one is."""
    rows = np.arange(len(marked))
    return rows - np.maximum.accumulate(np.where(marked, rows, -_FAR))
