"""Removes the datelines, bylines and credits of news stories (LeadR's Table 1).

They would give away a sentence's position without a word of the sentence being read.
"""

import re

# The CSV and Parquet forms write " . " where a story file has a line break.
_BREAK = r"(?:\s+\.(?=\s|$)|\s)*"
_DASH = r"(?:--|[–—]|-(?=\s))"
_NAME = r"[A-Z][\w.'’-]*"
_PLACE = rf"{_NAME}(?:,? +(?:{_NAME}|of|on|the|de|del|la|and|es|al)){{0,7}}"
_AUTHORS = rf"{_NAME}(?:,? +(?:{_NAME}|and|for|in|at|de|van)){{0,15}}"
_STAMP = r"\d\d?:\d\d [A-Z]{3}, \d\d? \w+ \d{4}"
_OLD_STAMP = r"\d\d?:\d\d [AP]M on \d\d?\w\w \w+ \d{4}"
_TIME = rf"(?:(?:PUBLISHED|UPDATED|CREATED):{_BREAK}{_STAMP}|Last updated at {_OLD_STAMP})"

_OPENINGS = re.compile(
    "(?:"
    + "|".join(
        [
            rf"By\b[\s\S]{{0,250}}?{_TIME}",
            rf"\|?{_BREAK}{_TIME}",
            # "By Ann Lee" on a line of its own, but not "By Monday, it was over."
            rf"By\b{_BREAK}{_AUTHORS}(?: *\n| \.(?= ))",
            rf"(?:and|for)\b{_BREAK}{_AUTHORS}(?: *\n| \.(?= ))",
            r"Follow @+\w+",
            # A note about the author, and perhaps a caption, before the story's own dateline.
            r"Editor['’]s [Nn]ote:[\s\S]{0,1200}?\(CNN\)" + rf"\s*{_DASH}?",
            r"Editor['’]s [Nn]ote:[^\n]*\n",
            rf"(?:{_PLACE},? *)?\(CNN[^()\n]{{0,20}}\)\s*{_DASH}?",
            rf"[^()\n]{{0,50}}\(CNN\)\s*{_DASH}",
            rf"(?:{_NAME}(?: {_NAME})?, {_PLACE} *)?\([A-Za-z][^()\n]{{1,30}}\)\s*--",
            rf"(?:[A-Z]{{3,}}[^()\n]{{0,40}})?\([A-Z][^()\n]{{1,30}}\)\s*{_DASH}",
            r"\([A-Z][^()\n]{1,30}\)(?=[A-Z\"])",
            # With no agency named, only capitals or "City, Country" tell a place from a subject.
            rf"(?:[A-Z]{{3,}}(?: [A-Z]+)*\)?(?:, {_PLACE})?|{_NAME}, {_NAME}) +--",
        ]
    )
    + f"){_BREAK}"
)
_CLOSINGS = re.compile(
    r"contributed to this (?:report|story|article)"
    r"|^The opinions (?:expressed )?in this \w+ are solely"
    r"|All [Rr]ights [Rr]eserved|^(?:©|Copyright) |^CLICK HERE|^E-mail to a friend"
    r"|^(?:Follow|Join) (?:us on|@)"
)
# A longer last piece is part of the story, whatever it mentions.
_LONGEST_CREDIT = 400
# A line break, or a full stop that does not end an initial.
_PIECE_END = re.compile(r"\n|(?<=[^A-Z][.!?\"])\s+(?=[A-Z©])(?!All )")


def without_credits(text: str) -> str:
    text = text.strip()
    while opening := _OPENINGS.match(text):
        text = text[opening.end() :]
    while (start := _last_piece(text)) and _CLOSINGS.search(text[start:]):
        text = text[:start].rstrip()
    return text


def _last_piece(text: str) -> int:
    """Where the last line starts or, in a story on one line, the last sentence. 0 if too long."""
    earliest = max(len(text) - _LONGEST_CREDIT, 0)
    if "\n" in text:
        return text.rfind("\n", earliest) + 1
    return max((end.end() for end in _PIECE_END.finditer(text, earliest)), default=0)
