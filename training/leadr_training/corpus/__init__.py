"""Reads corpora as articles, and articles through the product's own parser."""

from leadr_training.corpus.article import Article, Part
from leadr_training.corpus.corpus import Corpus
from leadr_training.corpus.records import SPLITS

__all__ = ["SPLITS", "Article", "Corpus", "Part"]
