"""Edits to a document's source, in its own syntax and with its own wrapping and line ends.

A function returns None where its edit would break the markup or strand a "This means ...".
"""

from leadr.editing.blocks import move_blocks, move_paragraph, remove_paragraph
from leadr.editing.comments import ignore_finding
from leadr.editing.headings import insert_heading
from leadr.editing.sentences import move_sentence, remove_sentence
from leadr.editing.summaries import has_summary, insert_summary

__all__ = [
    "has_summary",
    "ignore_finding",
    "insert_heading",
    "insert_summary",
    "move_blocks",
    "move_paragraph",
    "move_sentence",
    "remove_paragraph",
    "remove_sentence",
]
