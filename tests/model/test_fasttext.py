import pytest

from leadr.model.fasttext import MAX_TOKENS, UNKNOWN, Fasttext, Vocabulary, tokens_of

IDF = {
    "new": 1.0,
    "york": 3.0,
    "times": 2.0,
    "square": 3.0,
    "new_york": 3.0,
    "times_square": 3.5,
    "new_york_times": 4.5,
    "new_square": 9.0,
}


@pytest.fixture
def featurizer(tmp_path):
    Vocabulary(list(IDF), list(IDF.values())).save(tmp_path)
    return Fasttext(tmp_path)


def test_tokens_ignore_case_and_typography_and_keep_punctuation():
    assert tokens_of("“Ann’s max_size isn’t 5.”") == (
        ['"', "ann", "'s", "max", "size", "isn't", "5", ".", '"']
    )


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("the new york times", "the new_york_times"),
        # Taking the longest phrase first would cost 7.5, and this costs 6.5.
        ("new york times square", "new_york times_square"),
        # A phrase that is rarer than its words are by chance.
        ("new square", "new square"),
        ("", ""),
    ],
)
def test_segmentation_has_the_least_total_idf(featurizer, text, pieces):
    assert featurizer.vocabulary.segment(text.split()) == pieces.split()


def test_a_sentence_becomes_rows_by_word_and_by_phrase(featurizer):
    inputs = featurizer("New York sleeps")
    assert inputs["words"].tolist() == [2, 3, UNKNOWN]
    assert inputs["phrases"].tolist() == [6, UNKNOWN]


@pytest.mark.parametrize("text", ["", " \x00", "\ud800", "灯台"])
def test_a_sentence_with_no_known_word_has_one_row(featurizer, text):
    assert [ids.tolist() for ids in featurizer(text).values()] == [[UNKNOWN], [UNKNOWN]]


def test_a_runaway_sentence_keeps_its_ends(featurizer):
    words = featurizer("new " + "on " * 100_000 + "square")["words"]
    assert (len(words), words[0], words[-1]) == (MAX_TOKENS, 2, 5)
