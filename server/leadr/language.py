"""Whether a document is in English, judged by its commonest words."""

import re

from leadr.document import Document

_SAMPLED_SENTENCES = 60
_SAMPLED_CHARACTERS = 200
# Below this many telling words there is too little to go by.
_ENOUGH = 6

_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1cff\u2e80-\ud7ff]")
_LATIN = re.compile(r"[a-z]")

# Neither list has a word that is common on the other side, such as "a", "in", "die" or "on".
_ENGLISH = frozenset(
    """
    the and that it with you this be are not or from have has can they but which their there when
    what if your were would been he she his our its than then how should these into about of
    """.split()  # noqa: SIM905
)
_FOREIGN = frozenset(
    """
    der und das ist nicht ein eine einen mit auf den dem für von zu sich auch wird werden sie wir
    oder wenn im sind dass nach bei aus wie le la les des une est et dans que qui pour pas sur du
    au avec ce sont nous vous il elle mais de el los las en una por con para es se su más como y
    al lo pero di che non della gli è sono un nel da não uma em dos ao são com het een niet dat
    zijn voor te ook wordt maar och att är det som på för inte og er ikke til av af jeg nie się na
    jest że w z je že ve pro ja että ei oli ovat az és egy hogy nem bir bu için ile yang dan untuk
    ini dengan tidak și în este cu của và là không những ad quod
    """.split()  # noqa: SIM905
)


def is_english(document: Document) -> bool:
    """False only on evidence of another language, so short texts, lists and code all pass."""
    # An odd step sees both halves of a text whose sentences come in pairs.
    step = (len(document.sentences) // _SAMPLED_SENTENCES + 1) | 1
    sample = " ".join(
        sentence.text[:_SAMPLED_CHARACTERS] for sentence in document.sentences[::step]
    ).lower()
    # One character of Chinese or Japanese says as much as a few Latin letters.
    other_script = 0 if sample.isascii() else len(_OTHER_SCRIPT.findall(sample))
    if other_script > 2 * _ENOUGH and 2 * other_script > len(_LATIN.findall(sample)):
        return False
    words = _WORD.findall(sample)
    foreign = [word for word in words if word in _FOREIGN]
    # A list of names may repeat "de" or "von", but only a language brings many different words.
    if len(foreign) < _ENOUGH or len(set(foreign)) < 4:
        return True
    return len(foreign) <= max(sum(word in _ENGLISH for word in words), len(words) // 20)
