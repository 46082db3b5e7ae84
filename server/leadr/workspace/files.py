"""Files to text, in whichever encoding they were saved."""

import re
import stat
from contextlib import suppress
from pathlib import Path

from leadr.errors import LeadrError, LimitError
from leadr.limits import MAX_BYTES, TOO_LARGE

# Text may hold tabs, line ends, form feeds and terminal escapes, but few other control codes.
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a]")


def read_text(path: Path) -> str:
    """A file's text with its own line ends and without its byte order mark."""
    try:
        # Opening a named pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise LeadrError(f"{path} is not a regular file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LeadrError(f"{path} cannot be read: {error.strerror}.") from error
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1252. An error calls the data by `name`."""
    if len(data) > MAX_BYTES:
        raise LimitError(f"{name} {TOO_LARGE}.")
    text = _decoded(data)
    if text is None or len(_CONTROL.findall(text[:4000])) > 40:
        raise LeadrError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise LeadrError(
            f"{name} is not text: line {line} holds a NUL character. "
            "If it is UTF-16, save it with a byte order mark."
        )
    return text.removeprefix("\ufeff")


def _decoded(data: bytes) -> str | None:
    with suppress(UnicodeDecodeError):
        return data.decode()
    # Imported here, as it takes longer to load than a short file takes to check.
    from charset_normalizer import from_bytes

    # With its default threshold it turns down a short text that is full of curly quotes.
    best = from_bytes(data, cp_isolation=["utf_16", "cp1252"], threshold=100).best()
    return None if best is None else str(best)
