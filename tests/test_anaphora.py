import pytest

from leadr.anaphora import points_elsewhere, refers_back
from leadr.sentence_ends import is_finished


@pytest.mark.parametrize(
    "text",
    [
        "This means the tide has turned.",
        "However, the gate stayed shut.",
        "The gate, however, stayed shut.",
        "It stayed shut all winter.",
        "It’s older than the church.",
        "“They left at noon,” the warden wrote.",
        "(These boats are rarely used.)",
        "To avoid this, oil the hinge.",
        "For that reason the gate is locked.",
        "One such gate survives.",
        "The reason is that oak swells.",
        "Second, the hinge must be oiled.",
        "The latter is cheaper.",
        "Most owners choose the former.",
        "As a result, the field floods.",
        "The remaining gates are iron.",
        "“The gate is shut,” she said.",
        "None of them floats.",
        "If they rust, the gate sticks.",
    ],
)
def test_a_sentence_that_needs_the_one_before(text):
    assert refers_back(text)


@pytest.mark.parametrize(
    "text",
    [
        "This guide explains how locks work.",
        "In this paper we measure the tides.",
        "It is hard to steer a barge in reverse.",
        "It turns out that oak outlasts steel.",
        "Second homes stand empty in winter.",
        "IT budgets grew last year.",
        "Those who row must learn to swim.",
        "Both oak and elm resist rot.",
        "Instead of steel, the builders used oak.",
        "As a result of the flood, the mill closed.",
        "Here we show that oak outlasts steel.",
        "A crowd met the former mayor.",
        "Theseus kept the ship.",
        "Butter softens in the sun.",
        "We know that gates rust.",
        "",
    ],
)
def test_a_sentence_that_does_not(text):
    assert not refers_back(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The following table lists the locks.", True),
        ("The gate is shown below.", True),
        ("As we saw, oak lasts.", True),
        ("Figure 3 compares the two canals.", True),
        ("The previous section covered hinges.", True),
        ("In Chapter 4 we built a gate.", True),
        ("We saw a sharp fall in traffic.", False),
        ("The pump fits models 5 and above.", False),
        ("The sluice, shown on the left, is older.", True),
        ("The town lies below sea level.", False),
        ("Pressure above 3 bar opens the valve.", False),
        ("The mill closed the following year.", False),
    ],
)
def test_pointing_at_something_absent(text, expected):
    assert points_elsewhere(text) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The gate is shut.", True),
        ("He asked, “Is it shut?”", True),
        ("Oak lasts.[12]", True),
        ("You will need:", False),
        ("And then...", False),
        ("Use a hard wood, e.g.", False),
        ("The gate is", False),
    ],
)
def test_finished_sentences(text, expected):
    assert is_finished(text) is expected
