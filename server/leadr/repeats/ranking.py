"""Which groups are most worth a writer's look."""

import math
import re
from collections import Counter

from leadr.repeats.differences import figures
from leadr.repeats.passages import Group

# Pages are meant to share their signposts and lead-ins.
_SIGNPOST = re.compile(r"^(?:see|to learn more|for more|to understand)\b|[,;] see |:$", re.I)
# Unrelated sentences of one project come this close.
_CHANCE_SIMILARITY = 0.7
_LONG = 100


def ranked(groups: list[Group]) -> list[Group]:
    """Disagreements, then the rest. Two versions of one page share many passages, so each further
    group from the same files counts for less, and other files get their turn."""
    seen: Counter[tuple[bool, tuple[str, ...]]] = Counter()
    ranks = []
    for worth, group in sorted(((_worth(one), one) for one in groups), key=lambda at: -at[0]):
        agrees = group.kind != "disagreement"
        files = agrees, tuple(sorted({passage.path for passage in group.passages}))
        seen[files] += 1
        ranks.append(((agrees, -worth / seen[files] ** 2), group))
    return [group for _, group in sorted(ranks, key=lambda rank: rank[0])]


def _worth(group: Group) -> float:
    texts = {passage.text for passage in group.passages}
    closeness = max(0.01, group.similarity - _CHANCE_SIMILARITY)
    if group.kind == "disagreement":
        # Two values look like a slip, and many like a template that each page fills in.
        return closeness / (len(texts) - 1)
    words = min(_LONG, *(len(text.split()) for text in texts))
    worth = closeness * math.sqrt(words)
    if set.intersection(*map(figures, texts)):
        # A figure that is stated twice will one day be changed once.
        return 3 * worth
    return worth / 4 if any(map(_SIGNPOST.search, texts)) else worth
