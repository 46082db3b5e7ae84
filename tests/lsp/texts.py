"""Prose whose findings are too blatant to depend on a model's marginal scores."""

import itertools

COPIED = "A restore that nobody has rehearsed will fail on the night when the database is lost."

BACKUPS = f"""\
# Backing up the database

## Why we keep backups

A backup protects the database against failed disks, careless commands and faulty upgrades. Every \
night the backup job copies the whole database to storage in another building. The job keeps each \
copy for thirty days and then deletes it. {COPIED}

Between the nightly copies, the database ships its transaction log to the same storage every \
minute. The log lets an operator restore the database to any moment of the past month. At worst, \
a failure of the database loses one minute of transactions.

The backup job encrypts each copy before it leaves the database server. The encryption keys are \
kept in a vault that the storage system cannot read. A stolen backup is therefore useless without \
access to the vault.

## Restoring a backup

A restore starts from the newest nightly copy of the database. The operator loads that copy onto \
an empty server and then replays the transaction log. The replay stops just before the moment at \
which the data was damaged.

The operator then checks the restored database before any application connects to it. The checks \
compare the row counts of each table with the counts that the backup job recorded. When the counts \
agree, the operator points the applications at the restored server.

The whole restore takes about two hours for the largest database. Most of that time goes into \
copying the backup across the network. The team rehearses the restore on a spare server every month.
"""

# The copy ends a paragraph of the same section as the original.
REPEATING = BACKUPS.replace("access to the vault.", f"access to the vault. {COPIED}")

COOKING = (
    "Whisk the eggs with sugar until the batter turns pale and fluffy. Fold in the flour, melted "
    "butter and a pinch of cinnamon. Bake the cake for forty minutes and serve it with cream."
)

GERMAN = (
    "Der Zug nach Hamburg fährt jeden Morgen um sieben Uhr vom zweiten Gleis ab. Viele Pendler "
    "lesen unterwegs die Zeitung oder schlafen noch ein wenig. Im Winter kommt es wegen des "
    "Schnees häufig zu Verspätungen. Die Bahn hat deshalb neue Weichen mit einer Heizung "
    "eingebaut. Seitdem sind die Züge auf dieser Strecke deutlich pünktlicher geworden.\n\n"
) * 3


def distinct_sentences(count, subject):
    """No two are alike, and another subject gives others, so that each must be encoded."""
    sentences = (f"The {subject} of day {day} was late." for day in range(count))
    paragraphs = iter(lambda: " ".join(itertools.islice(sentences, 5)), "")
    return "\n\n".join(paragraphs) + "\n"
