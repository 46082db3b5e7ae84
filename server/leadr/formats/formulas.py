"""A formula as one short word, so that its sentence stays whole and stays readable."""

import re
import unicodedata

_LONGEST = 16
_GREEK = """
    alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau
    upsilon phi chi psi omega
"""
_SYMBOLS = {
    **{
        spelling: unicodedata.lookup(f"GREEK {case} LETTER {name.replace('lambda', 'lamda')}")
        for name in _GREEK.split()
        for spelling, case in ((name, "SMALL"), (f"var{name}", "SMALL"), (name.title(), "CAPITAL"))
    },
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "ne": "≠",
    "neq": "≠",
    "approx": "≈",
    "times": "×",
    "rightarrow": "→",
    "circ": "∘",
    "sum": "Σ",
    "prod": "Π",
    "int": "∫",
    "cdot": "·",
    "pm": "±",
    "to": "→",
    "in": "∈",
    "infty": "∞",
    "ell": "l",
    "sim": "∼",
    "simeq": "≃",
    "equiv": "≡",
    "propto": "∝",
    "ll": "≪",
    "gg": "≫",
    "notin": "∉",
    "subset": "⊂",
    "subseteq": "⊆",
    "cup": "∪",
    "cap": "∩",
    "partial": "∂",
    "nabla": "∇",
    "sqrt": "√",
    "forall": "∀",
    "exists": "∃",
    "mapsto": "↦",
}
_LAYOUT = re.compile(
    r"math|text|[Bb]ig|bold|display|operatorname|over|under|wide|narrow|[lr](?:floor|ceil|angle)"
    r"|(?:left|right|q?quad|[dt]?frac|[a-z]?dots[a-z]?|hat|bar|vec|vector|tilde|rm|bf|bm|mbox"
    r"|nonumber|notag|enspace|qedhere|limits|ensuremath|xspace)$"
)
_UNSPOKEN = re.compile(r"\\(?:begin|end|label|tag|ref|eqref)\*?\{[^{}]*\}|(?<!\\)%.*")
_TOKEN = re.compile(r"\\([A-Za-z]+)|\\[^%]|([^\W_]+|(?<=\d)\.(?=\d)|[-+=/():,'%≤≥≠≈×±→∈∞])")
_CLOSING = re.compile(r"(?<!\\)(?<!\\right)(?<!\.)([.,;])(?:[\s}&~]|\\[A-Za-z]+|\\.)*+$")


def formula_word(math: str) -> str:
    """Enough of the formula's letters and signs to tell it from most others."""
    tokens = _TOKEN.findall(_UNSPOKEN.sub("", math[:400]))
    spoken = (
        plain or _SYMBOLS.get(name, name) for name, plain in tokens if not _LAYOUT.match(name)
    )
    word = "".join(spoken).strip(",:")
    if len(word) > _LONGEST or word.count("(") != word.count(")"):
        word = re.sub(r"[()]", "", word)[:_LONGEST].rstrip("-+=/.,:")
    return word if any(character.isalnum() for character in word) else word or "x"


def closing_punctuation(math: str) -> str:
    """The sentence's own full stop or comma, where the writer put it inside the formula."""
    closing = _CLOSING.search(_UNSPOKEN.sub("", math[-200:]))
    return closing[1] if closing else ""
