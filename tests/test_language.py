import pytest
from tests.formats.checks import parse
from tests.formats.essay import essay

from leadr.language import is_english

FOREIGN = {
    "German": "Der Zug ist heute nicht gekommen, und wir sind mit dem Rad zu einer Freundin "
    "gefahren. Sie wohnt auf dem Land, wo es im Winter sehr still wird.",
    "French": "Le train n'est pas venu, et nous sommes allés chez une amie qui vit dans les bois. "
    "Elle dit que la neige est rare sur ce versant.",
    "Spanish": "El tren no llegó, y fuimos en bicicleta a la casa de una amiga. Ella vive en el "
    "campo con su perro, pero dice que los inviernos son largos.",
    "Dutch": "De trein is niet gekomen en we zijn met een fiets naar het dorp gegaan. Dat is ook "
    "leuk, maar het wordt te koud voor de kinderen.",
    "Polish": "Pociąg się nie pojawił, więc pojechaliśmy na rowerach. Wiem, że to jest daleko, ale "
    "w lesie z psem nie jest źle.",
    "Russian": "Поезд не пришёл, и мы поехали к подруге на велосипедах.",
    "Japanese": "電車が来なかったので、自転車で友人の家へ行きました。Git を使います。",
}


@pytest.mark.parametrize("text", FOREIGN.values(), ids=FOREIGN)
def test_other_languages(text):
    assert not is_english(parse(text))
    assert not is_english(parse(f"{text}\n\n" * 100))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hello.",
        "- apples\n- pears\n- `git push`\n" * 30,
        "- Ana de la Cruz\n- Jan von Essen\n" * 30,
        f"{essay('markdown')}\n\n> {FOREIGN['German']}\n\n{FOREIGN['Japanese']}",
    ],
    ids=["empty", "short", "list", "names", "quotations"],
)
def test_english(text):
    assert is_english(parse(text))
