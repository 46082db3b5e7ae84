"""How large and how deeply nested a document may be."""

from leadr.errors import LimitError

MAX_BYTES = 5_000_000
MAX_NESTING = 100

TOO_LARGE = f"is larger than the limit of {MAX_BYTES // 1_000_000} MB"


def check_size(source: str) -> None:
    length = len(source)
    # A character takes at most four bytes, so most texts need not be encoded to be measured.
    if length <= MAX_BYTES < length * 4:
        length = len(source.encode(errors="replace"))
    if length > MAX_BYTES:
        raise LimitError(f"The document {TOO_LARGE}.")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise LimitError(f"The document is nested deeper than the limit of {MAX_NESTING} levels.")
