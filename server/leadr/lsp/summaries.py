"""Summaries of a section, a selection or the document: as data, shown, or inserted."""

import asyncio
from itertools import accumulate
from typing import NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from leadr.document import Kind, Span
from leadr.lsp.commands import Command
from leadr.lsp.draft import Reading
from leadr.lsp.params import Scope, SummaryParams
from leadr.lsp.preview import LineLinks, literal
from leadr.lsp.protocol import Json
from leadr.lsp.reading import read, read_quietly
from leadr.lsp.server import Server
from leadr.sections import (
    has_headings,
    prose_in,
    section_at,
    split_at_topic_changes,
    with_subsections,
)

LONG_SECTION_WORDS = 400


class Summary(NamedTuple):
    reading: Reading
    scope: Scope
    # None for the document.
    span: Span | None
    title: str | None
    sentences: list[int]


def summary_actions(reading: Reading, span: Span) -> list[types.CodeAction]:
    scopes = ["section", "document"]
    if len(prose_in(reading.document, span)) > 1:
        scopes.insert(0, "selection")
    place = reading.buffer.plain_range(span)
    return [
        command.action(f"Summarize {scope}{then}", reading, scope=scope, range=place)
        for scope in scopes
        for command, then in (
            (Command.SHOW_SUMMARY, ""),
            (Command.INSERT_SUMMARY, " and insert it"),
        )
    ]


async def code_lenses(server: Server, params: types.CodeLensParams) -> list[types.CodeLens]:
    draft = server.drafts.get(params.text_document.uri)
    if draft is None or not server.config(draft).settings.code_lens:
        return []
    reading = await read_quietly(server, draft.uri)
    if reading is None:
        return []
    lenses = []
    for opening in _long_sections(reading):
        place = reading.buffer.range(Span(opening, opening))
        command = Command.SHOW_SUMMARY.call(
            "Summarize section", draft.uri, scope="section", range=place
        )
        lenses.append(types.CodeLens(place, command))
    return lenses


async def summary_data(server: Server, params: SummaryParams) -> Json:
    reading, _, _, title, sentences = await _summarize(server, params)
    document = reading.document
    return {
        "uri": reading.uri,
        "version": reading.version,
        "title": title,
        "sentences": [
            {
                "text": document.sentences[row].text,
                "range": reading.buffer.plain_range(document.span_of(row)),
            }
            for row in sentences
        ],
    }


async def show_summary(server: Server, params: SummaryParams) -> None:
    reading, _, span, title, sentences = await _summarize(server, params)
    document, line = reading.document, reading.buffer.line
    subject = reading.name
    if span:
        lines = f"lines {line(span.start)} to {line(span.end - 1)}"
        subject = f"{title} ({subject}, {lines})" if title else f"{subject}, {lines}"
    links = LineLinks(reading.uri, reading.buffer)
    items = "".join(
        f"- {literal(document.sentences[row].text)} ({links.to(document.span_of(row).start)})\n"
        for row in sentences
    )
    await server.show_preview(f"# Summary of {literal(subject)}\n\n{items}\n{links.targets()}")


async def insert_summary(server: Server, params: SummaryParams) -> None:
    reading, scope, span, _, sentences = await _summarize(server, params)
    from leadr import editing

    edits = await asyncio.to_thread(editing.insert_summary, reading.analysis, sentences, span)
    if edits:
        await server.apply(reading, edits, f"Summarize {scope}")
    else:
        server.tell("The summary is up to date.", types.MessageType.Info)


async def _summarize(server: Server, params: SummaryParams) -> Summary:
    reading = await read(server, params.uri)
    from leadr.summary import summarize

    scope = params.scope or ("section" if params.range else "document")
    span, title = None, None
    if scope != "document":
        if params.range is None:
            raise JsonRpcInvalidParams(f"The summary of a {scope} needs a range.")
        span = reading.buffer.span(params.range)
        if scope == "section":
            section = section_at(reading.analysis, span.start)
            span, title = section.span, section.title
    settings = reading.config.settings
    method = params.method or settings.summary_method
    count = params.sentences or settings.summary_sentences or None
    sentences = await asyncio.to_thread(summarize, reading.analysis, span, method, count)
    return Summary(reading, scope, span, title, sentences)


def _long_sections(reading: Reading) -> list[int]:
    """Where each opens. These are the sections that `section_at` gives."""
    document = reading.document
    if has_headings(document):
        sections = with_subsections(document.sections)
    else:
        sections = split_at_topic_changes(reading.analysis)
    words = (
        0 if block.kind is Kind.HEADING else sum(sentence.words for sentence in block.sentences)
        for block in document.paragraphs
    )
    before = list(accumulate(words, initial=0))
    return [
        document.paragraphs[section.paragraphs.start].span.start
        for section in sections
        if before[section.paragraphs.stop] - before[section.paragraphs.start] >= LONG_SECTION_WORDS
    ]
