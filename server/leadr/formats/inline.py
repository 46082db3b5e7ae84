"""Inline reading that several formats share."""

import re

from leadr.formats.prose import Prose

URL = r"""(?:https?|ftp)://[^\s<>\[\]]*[^\s<>\[\].,;:!?'")”’]"""
_URL = re.compile(URL)


def add_text(prose: Prose, source: str, start: int, end: int) -> None:
    """Adds a stretch without markup, in which a bare address is one word."""
    for address in _URL.finditer(source, start, end):
        prose.text(source[start : address.start()], start)
        prose.literal(address[0], *address.span())
        start = address.end()
    prose.text(source[start:end], start)
