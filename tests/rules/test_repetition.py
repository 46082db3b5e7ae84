import pytest
from tests.rules.scored import fixed, messages

LINE = "Every key is replaced after ninety days of use."
FILLER = "The old one still decrypts for a week. No request fails during the change."
OTHER = "Audits take place twice a year. The board reads each report. Nothing is kept back."


def test_an_exact_copy_is_found_at_any_distance():
    middle = "\n\n".join(f"Rule {number} is short." for number in range(400))
    source = f"{LINE}\n\n{middle}\n\n{FILLER} {LINE}\n"
    assert messages(source) == ["This sentence says again what line 1 said."]
    assert fixed(source) == f"{LINE}\n\n{middle}\n\n{FILLER}\n"


def test_a_copied_paragraph_is_one_finding():
    paragraph = f"{LINE} The old key still decrypts messages for one more week. Good."
    source = f"{paragraph}\n\n{OTHER}\n\n{paragraph}\n"
    assert messages(source) == ["This paragraph says again what line 1 said."]
    assert fixed(source) == f"{paragraph}\n\n{OTHER}\n"


def test_a_copied_passage_is_one_finding_however_it_is_paragraphed():
    second = "The old key still decrypts messages for one more week."
    source = f"{LINE}\n\n{second}\n\n{OTHER} {LINE} {second}\n"
    assert messages(source) == ["This sentence says again what line 1 said."]


def test_a_rewording_is_found():
    source = f"{LINE} {FILLER} After ninety days in use, we swap each key for a new one."
    assert len(messages(source, echo=("After ninety", "Every key", 0.93))) == 1
    assert messages(source, echo=("After ninety", "Every key", 0.7)) == []


@pytest.mark.parametrize(
    "later",
    [
        "Every token is replaced after ninety days of use.",
        "Every key is replaced after 30 days of use.",
        "Every key is not replaced after ninety days of use.",
        "As noted above, every key is replaced after ninety days of use.",
        "Once three months have passed, Zephyr swaps each key for a new one.",
    ],
)
def test_a_sentence_that_differs_on_purpose_is_left_alone(later):
    source = f"Here is the rule. {LINE} {FILLER} {later}"
    assert messages(source, echo=(later, LINE, 0.97)) == []


@pytest.mark.parametrize(
    "source",
    [
        f"## Servers\n\n{FILLER} {LINE}\n\n## Laptops\n\n{OTHER} {LINE}\n",
        f"{LINE} {FILLER}\n\n{OTHER} {LINE}\n\nThat is all. {LINE}\n",
        f"## Keys\n\n{LINE} {FILLER}\n\n## Conclusion\n\n{OTHER} {LINE}\n",
        f"## Summary\n\n{LINE} {FILLER}\n\n## Keys\n\n{OTHER} {LINE}\n",
        f"{LINE} {FILLER}\n\n> {LINE}\n",
        f"It works well. {FILLER} It works well.\n",
    ],
)
def test_a_line_repeated_on_purpose_is_left_alone(source):
    assert messages(source) == []
