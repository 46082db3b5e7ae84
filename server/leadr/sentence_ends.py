"""What the end of a sentence says about it."""

import re

# Closing quotes and brackets, and a footnote's mark, may follow the full stop.
_FULL_STOP = re.compile(r"""(?<!\.\.)[.!?]["'”’»)\]]*(?: ?\[[^\[\]]*\]|[⁰¹²³⁴-⁹†*])*$""")
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|cf|viz|vs)\.$")


def is_finished(text: str) -> bool:
    """Whether it ends as a sentence does, and not in a colon, an ellipsis or mid-air."""
    ending = text[-80:]
    return bool(_FULL_STOP.search(ending)) and not _ABBREVIATION.search(ending)


def introduces(text: str) -> bool:
    """Whether it leads into the list, code or quotation that follows."""
    return text.endswith((":", ","))
