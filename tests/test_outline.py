from dataclasses import replace

from tests.handmade import analysis_of

from leadr.outline import outline
from leadr.reporting import located_outline

NOTES = """# Boat

## Hull

Winter came early to the yard last year. The hull needs new paint every spring.

- Scrape the old paint.
- Sand the bare wood.

```
make paint
```

Sails rot when they are stored wet. This is the costliest mistake of all.

## Engine
"""


def test_sections_with_their_words_and_key_sentences():
    analysis = analysis_of(NOTES, key=("The hull", "This is"), topics=["Sails"])
    assert [
        (section.title, section.detected, section.line, section.words, section.key_sentence)
        for section in located_outline(analysis)
    ] == [
        ("Boat", False, 1, 0, None),
        ("Hull", False, 3, 23, "The hull needs new paint every spring."),
        (None, True, 14, 14, "Sails rot when they are stored wet."),
        ("Engine", False, 16, 0, None),
    ]


def test_a_list_is_one_entry_and_code_is_none():
    hull = located_outline(analysis_of(NOTES))[1]
    assert [(each.line, each.words) for each in hull.paragraphs] == [(5, 15), (7, 8), (14, 14)]


def test_sections_nest_and_their_words_add_up():
    analysis = analysis_of(NOTES, topics=["Sails"])
    boat, hull, sails, engine = outline(analysis)
    assert boat.total_words == hull.total_words == analysis.document.words
    assert hull.span.start < sails.span.start < sails.span.end <= hull.span.end < engine.span.start
    assert engine.span.end == boat.span.end


def test_without_predictions_the_opening_sentences_stand_in():
    analysis = replace(analysis_of("Der Rumpf ist alt. Er braucht Farbe."), predictions=None)
    assert [each.key_sentence for each in located_outline(analysis)] == ["Der Rumpf ist alt."]


def test_no_prose_gives_no_outline():
    assert outline(analysis_of("")) == outline(analysis_of("```\ncode\n```\n")) == []
