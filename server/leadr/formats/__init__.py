"""The formats that leadr reads, and how a file or an editor chooses one."""

from dataclasses import replace
from pathlib import PurePath

from leadr.errors import LeadrError
from leadr.formats import writing
from leadr.formats.reading import Format

__all__ = [
    "FORMATS",
    "FORMAT_NAMES",
    "Format",
    "format_for_language_id",
    "format_for_path",
    "format_named",
]

_MARKDOWN = Format(
    name="markdown",
    extensions=(".md", ".markdown", ".mdown", ".mkd"),
    language_ids=("markdown", "gfm", "pandoc"),
    reader="leadr.formats.markdown",
    heading=writing.markdown_heading,
    comment="<!-- {} -->".format,
    escape=writing.escape_markdown,
)

FORMATS = (
    _MARKDOWN,
    replace(
        _MARKDOWN,
        name="mdx",
        extensions=(".mdx",),
        language_ids=("mdx", "markdown.mdx"),
        reader="leadr.formats.markdown.mdx",
        comment="{{/* {} */}}".format,
    ),
    replace(
        _MARKDOWN,
        name="quarto",
        extensions=(".qmd", ".rmd"),
        language_ids=("quarto", "qmd", "rmd", "rmarkdown"),
        reader="leadr.formats.markdown.quarto",
    ),
    Format(
        name="rst",
        extensions=(".rst", ".rest"),
        language_ids=("restructuredtext", "rst"),
        reader="leadr.formats.rst",
        heading=writing.rst_heading,
        comment=".. {}".format,
        escape=writing.escape_rst,
    ),
    Format(
        name="latex",
        extensions=(".tex", ".ltx", ".latex"),
        language_ids=("latex", "tex", "plaintex"),
        reader="leadr.formats.latex",
        heading=writing.latex_heading,
        comment="% {}".format,
        escape=writing.escape_latex,
    ),
    Format(
        name="asciidoc",
        extensions=(".adoc", ".asciidoc"),
        language_ids=("asciidoc", "adoc"),
        reader="leadr.formats.asciidoc",
        heading=writing.asciidoc_heading,
        comment="// {}".format,
        escape=writing.escape_asciidoc,
    ),
    Format(
        name="org",
        extensions=(".org",),
        language_ids=("org",),
        reader="leadr.formats.org",
        heading=writing.org_heading,
        comment="# {}".format,
        escape=writing.escape_org,
    ),
    Format(
        name="typst",
        extensions=(".typ",),
        language_ids=("typst",),
        reader="leadr.formats.typst",
        heading=writing.typst_heading,
        comment="// {}".format,
        escape=writing.escape_typst,
    ),
    Format(
        name="text",
        extensions=(".txt", ".text"),
        language_ids=("plaintext", "text"),
        reader="leadr.formats.text",
        heading=writing.text_heading,
        comment="[{}]".format,
        escape=str,
    ),
)
FORMAT_NAMES = tuple(format.name for format in FORMATS)

_BY_NAME = {format.name: format for format in FORMATS}
_BY_EXTENSION = {extension: format for format in FORMATS for extension in format.extensions}
_BY_LANGUAGE_ID = {language: format for format in FORMATS for language in format.language_ids}


def format_named(name: str) -> Format:
    if name not in _BY_NAME:
        raise LeadrError(f"There is no format {name!r}. Choose from {', '.join(FORMAT_NAMES)}.")
    return _BY_NAME[name]


def format_for_path(path: str | PurePath) -> Format | None:
    return _BY_EXTENSION.get(PurePath(path).suffix.lower())


def format_for_language_id(language_id: str) -> Format | None:
    return _BY_LANGUAGE_ID.get(language_id.lower())
