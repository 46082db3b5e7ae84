"""Files to text, in whichever encoding they were saved."""

import codecs
import re
import stat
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
    if text is None or "\0" in text or len(_CONTROL.findall(text[:4000])) > 40:
        raise LeadrError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")
    return text.removeprefix("\ufeff")


def _decoded(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:
        # Without a mark, UTF-16 shows in the zero half of each Latin character.
        even, odd = data[::2].count(0), data[1::2].count(0)
        is_utf16 = max(even, odd) > len(data) / 4
        encodings = ["utf-16-be" if even > odd else "utf-16-le"] if is_utf16 else []
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
