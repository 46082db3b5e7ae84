"""LeadR's Table 1: how much the removal of datelines, bylines and credits takes away."""

from collections import Counter

from leadr_training.corpus import SPLITS, Corpus
from leadr_training.corpus.datelines import without_credits
from leadr_training.corpus.news import NEWS
from leadr_training.corpus.records import Record, article_of
from leadr_training.reproduction.tables import table
from leadr_training.stages import track

_OPENING = 100
_MARKS = ("(CNN", "(Reuters)", "PUBLISHED:", "UPDATED:")


def dateline_table(corpus: Corpus) -> str:
    counts: Counter[str] = Counter()
    records = (record for split in SPLITS for record in corpus.records(NEWS, split))
    for record in track(records, "stories read"):
        # This checks the record's fields.
        article_of(Record(f"{corpus.folder}: story {record.get('id')}", record))
        before = record["text"].strip()
        after = without_credits(before)
        counts.update(
            {
                "All": 1,
                "Lost a dateline, byline or editor's note": not before.startswith(after),
                "Lost closing credits": not before.endswith(after),
                "Had an agency or time stamp in their first 100 characters": _is_marked(before),
                "Still have one": _is_marked(after),
            }
        )
    return table(["Stories", "Number"], [[name, f"{n:,}"] for name, n in counts.items()])


def _is_marked(text: str) -> bool:
    return any(mark in text[:_OPENING] for mark in _MARKS)
