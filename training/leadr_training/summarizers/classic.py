"""sumy's summarizers, given our sentences so that no method gains by its splitter."""

import warnings
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from typing import Any

from leadr.words import words_of
from leadr_training.summarizers.passage import Passage, Summarizer
from leadr_training.summarizers.positional import lead


class _Tokenizer:
    """Stands in for sumy's own, which needs a download from NLTK."""

    to_words = staticmethod(words_of)


@cache
def _sumy_summarizer(module: str, name: str) -> Any:
    # sumy takes a second to import, as it loads NLTK.
    from sumy.nlp.stemmers import Stemmer, null_stemmer
    from sumy.utils import get_stop_words

    # SumBasic drops stop words after stemming in one place and before it in another, and raises
    # KeyError on a word such as "helped" if it has a stemmer.
    stemmer = null_stemmer if module == "sum_basic" else cache(Stemmer("english"))
    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), name)(stemmer)
    summarizer.stop_words = get_stop_words("english")
    return summarizer


def _summarize(module: str, name: str, passage: Passage, count: int) -> list[int]:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence

    # sumy takes equal sentences for one, so it is given the first of each.
    first_places: dict[str, int] = {}
    for index, text in enumerate(passage.sentences):
        first_places.setdefault(text.strip(), index)
    texts = list(filter(words_of, first_places))
    if not texts:
        return lead(passage, count)
    document = ObjectDocumentModel([Paragraph([Sentence(text, _Tokenizer) for text in texts])])
    with warnings.catch_warnings():
        # LSA warns of a text with fewer words than sentences, and ranks it all the same.
        warnings.simplefilter("ignore")
        summarizer = _sumy_summarizer(module, name)
        chosen = (
            _first_picks(summarizer, document, count)
            if module == "kl"
            else summarizer(document, count)
        )
    return sorted(first_places[str(sentence)] for sentence in chosen)


def _first_picks(summarizer: Any, document: Any, count: int) -> list[Any]:
    """KLSum is greedy, yet goes on to rank every sentence, in cubic time. This stops it early."""
    remaining, chosen = list(document.sentences), []

    def pick(divergences: list[float]) -> int:
        best = divergences.index(min(divergences))
        chosen.append(remaining.pop(best))
        if len(chosen) == count:
            raise StopIteration
        return best

    summarizer._find_index_of_best_sentence = pick
    with suppress(StopIteration):
        summarizer(document, count)
    return chosen


SUMY: dict[str, Summarizer] = {
    "Luhn": partial(_summarize, "luhn", "LuhnSummarizer"),
    "SumBasic": partial(_summarize, "sum_basic", "SumBasicSummarizer"),
    "LSA": partial(_summarize, "lsa", "LsaSummarizer"),
    "TextRank": partial(_summarize, "text_rank", "TextRankSummarizer"),
    "LexRank": partial(_summarize, "lex_rank", "LexRankSummarizer"),
    "KLSum": partial(_summarize, "kl", "KLSummarizer"),
}
