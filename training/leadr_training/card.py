"""A bundle's model card."""

from typing import Any

from leadr.model.manifest import Manifest

CARD_FILE = "README.md"

# Who made the sets and weights that the shipped bundles use, and on what terms.
_CREDITS = {
    "sentence-transformers/all-MiniLM-L6-v2": (
        "Sentence Transformers, from Microsoft's MiniLM. Apache-2.0. Frozen and quantized to int8"
    ),
    "wikipedia": "Wikipedia's contributors. CC BY-SA",
    "techdocs": (
        "Design proposals of Python (public domain, CC0), Rust (MIT, Apache-2.0), Kubernetes and "
        "Swift (Apache-2.0), Ethereum (CC0) and Go (BSD-style)"
    ),
    "blogs": (
        "Digital.gov and 18F (public domain, CC0), rOpenSci, Go, V8 and Creative Commons (CC BY), "
        "Rust (MIT, Apache-2.0)"
    ),
    "essays": (
        "Standard Ebooks editions (US public domain, CC0); Rufus Pollock, Ben Balter and "
        "CivicActions (CC BY); Drew DeVault, Brennan Brown and Privacy Guides (CC BY-SA); "
        "Clef (CC0)"
    ),
    "papers": "Articles from eLife and PLOS. CC BY, CC0 or public domain",
    "textbooks": "OpenStax, Principles of Economics. CC BY 4.0",
    "cnn": (
        "Hermann et al. 2015, with text and highlights by CNN. A research corpus with no stated "
        "licence; none of its text is in the bundle"
    ),
    "scitldr": "Cachola, Lo, Cohan and Weld 2020. Apache-2.0",
}
_UNKNOWN = "Supplied by whoever trained this bundle"

_ARCHITECTURES = {
    "wordpiece": (
        "A frozen transformer encodes each sentence. Small heads over it predict a sentence's\n"
        "position within its section, its key score, boundaries and fit."
    ),
    "fasttext": (
        "Word vectors, LeadR's position-sensitive embedding and network (Bohn and Ling 2018) and\n"
        "Tang's key-sentence CNN, all learnt from the `cnn` news set. The word vectors also read\n"
        "the prose sets, from which the heads for boundaries and fit learn."
    ),
}
_WEAKNESSES = {
    "wordpiece": "- It reads at most 64 tokens of a sentence: the first 52 and the last 12.",
    "fasttext": (
        "- Its positions and key sentences are those of news, and a word outside its vocabulary\n"
        "  has no vector. An edit anywhere can move a score anywhere in the document."
    ),
}


def model_card(name: str, manifest: Manifest) -> str:
    encoder = manifest.training["encoder"]
    pretrained = f" {_CREDITS[encoder]}." if encoder in _CREDITS else ""
    return f"""\
# The `{name}` bundle

A model bundle for leadr, of format {manifest.format}. Use it with `--model` or the `model`
setting, and measure it with `leadr-train evaluate`.

{_ARCHITECTURES[manifest.featurizer]}

Encoder: {encoder}.{pretrained}

## Training text

| Set | Texts | Words | Source and licence |
| --- | --- | --- | --- |
{_set_rows(manifest.training)}

Boundaries and fit are learnt from headings that were hidden and faults that a program planted.

## What it is poor at

- It knows English only.
- It sees that a sentence is unlike its neighbours, not whether it is true or needed. An example,
  an analogy or an aside can look off topic, and a stray on the same subject is often missed.
- The public training sets lost their code, tables and most lists, so it knows prose around them
  only from stand-ins. It has seen little fiction, dialogue, law or mathematics.
{_WEAKNESSES[manifest.featurizer]}
"""


def _set_rows(training: dict[str, Any]) -> str:
    rows = [
        f"| {name} | {size['texts']:,} | {size['words']:,} | {_CREDITS.get(name, _UNKNOWN)} |"
        for name, size in training["sets"].items()
    ]
    if base := training.get("adapted_from"):
        rows.append(_set_rows(base))
    return "\n".join(rows)
