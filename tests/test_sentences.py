import pysbd
import pytest

from leadr.sentences import split_sentences

# A bar marks each boundary.
HARD_CASES = [
    "Bring warm clothes (e.g. Wool socks).",
    "Take the coast road, i.e. Route 9, as far as the mill.",
    "He grew up in the '70s. | Times were hard. | They called it 'lean' back then.",
    'The pipe is 3" across. | It leaks. | The new one is 4" across.',
    "The pipe is 3” across. | It leaks. | The new one is 4” across.",
    "The horn is in E♭ here. | It sounds low.",
    "This follows from Eq. 7 and Fig. 2. | Sec. 4 has the proof.",
    "Compare Eqs. (3) and (4) with Thm. A.1 in App. B2.",
    "Okafor et al. (2011) disagree. | So do we.",
    "Okafor et al. found no effect. | We did.",
    "It was first shown by Okafor et al. | The proof was short.",
    "Dr. He met Mrs. Patel at St. Anne's. | They spoke for an hour.",
    "The call took 40 ms. | The reply took longer.",
    "She moved to the U.S. | Her sister stayed.",
    "The U.S. Navy paid for it.",
    "He works for the U.S. government in Ohio.",
    "We open at 9 a.m. on weekdays. | We close at 5 p.m. | The café stays open.",
    "T. S. Eliot worked in a bank. | He disliked it.",
    "They chose plan B. | It failed.",
    "It costs $4.50 today. | It cost $3.20 last year.",
    "Upgrade to 2.10.3. | Older versions leak.",
    "Open config.yaml in an editor. | Change the port.",
    "Call time.Now twice. | Subtract the results.",
    "Write to ana.ruiz@example.org. | She answers fast.",
    "See https://example.org/a.html?b=1. | It lists them all.",
    "Install the tools first. | npm does the rest.",
    "It needs approx. ten minutes.",
    "We sell pens, ink, etc. and deliver them too.",
    "We sell pens, ink, etc. | The shop is on Main St. near the bridge.",
    "It is linear w.r.t. the input.",
    "Cats vs. Dogs was a poor film.",
    "Acme Inc. makes anvils. | It is based in Reno.",
    "The rule of the road is simple: | The boat on the right goes first.",
    "The rule of the road is simple: the boat on the right goes first.",
    "Note: The boat on the right goes first.",
    "We all watched the film Dune: The Second Part on a rainy day.",
    "Three of our people came along: Ana Ruiz, Tom Berg and Li Wei.",
    "The reason for the delay is simple: I forgot to wind the clock.",
    "He shouted from the far bank (and he meant it: The boat on the right goes first).",
    "The answer was no. | Nobody asked again.",
    "Sow in May. | Space them well.",
    "It was left to me. | Others fell ill. | Nobody checked the pH. | Crops failed.",
    "It grows with n. | Proofs are in Appendix B. | Readers may skip them.",
    "Brown v. Board was cited by John F. Kennedy.",
    "Bus No. 12 stops here.",
    "Turn to p. 31 or pp. 40-42.",
    "They met on Feb. 3 and again on Oct. 9.",
    '"Where to?" she asked. | Nobody knew.',
    '"Stop!" he cried. | "The bridge is out."',
    'The sign said "Keep out. Guard dog." | We went in.',
    "The sign said “Keep out. Guard dog.” | We went in.",
    'He called it "done". | It was not.',
    'A stray " mark stands here. | It changes nothing. | We go on.',
    "The boys' coats were wet. | The girls' coats were dry.",
    "It rained. | (It always does.) | We stayed in.",
    "The lid (it is loose. Mind it.) comes off.",
    "An open ( bracket stands here. | It changes nothing.",
    "We spun the tubes (10 min). | Pellets were then dried.",
    "Cells came from a supplier (Austin, TX). | Media were made fresh.",
    "Others agree.[4] | We do not.",
    "Others agree. [4] | We do not.",
    "As shown.[11, 12, 13] and so on.",
    "Really?! | I had no idea.",
    "The vec! macro builds a list.",
    "The ? operator returns early. | It saves a line.",
    "I waited... and waited. | Nothing came.",
    "I waited... | Then it came.",
    "It is written in C. | The rest is Go.",
    "We ported it last year. | .NET was the hard part.",
    "E. coli grows fast.",
    "She has a Ph.D. in soil science.",
    "1. Mix the flour and salt.",
    "There were 12. | 5 were left.",
    "🦉🦉 We slept. | Then it snowed.",
]
# What the splitter is known to get wrong.
KNOWN_FAULTS = [
    "It was you and I. | Marta came later.",
    "It was grown in Calif. | Oregon had none.",
    "We met at Yahoo! Labs in May.",
]


def sentences_of(case):
    return case.split(" | ")


def text_of(case):
    return case.replace(" | ", " ")


@pytest.mark.parametrize("case", HARD_CASES)
def test_hard_case(case):
    assert split_sentences(text_of(case)) == sentences_of(case)


@pytest.mark.parametrize("space", ["\n", "\u00a0", "  ", "\u2028"])
def test_the_kind_of_space_does_not_matter(space):
    for case in HARD_CASES:
        assert split_sentences(text_of(case).replace(" ", space)) == sentences_of(case)


def test_at_least_as_good_as_pysbd():
    reference = pysbd.Segmenter(language="en", clean=False)

    def score(split):
        return sum(
            [sentence.strip() for sentence in split(text_of(case))] == sentences_of(case)
            for case in HARD_CASES + KNOWN_FAULTS
        )

    assert score(split_sentences) >= score(reference.segment) > len(HARD_CASES) / 2


@pytest.mark.parametrize("text", ["", " \n", "B\u00a0.", "\ud83e. Half a fox.", '"', "' . ( ."])
def test_odd_input_loses_nothing(text):
    assert " ".join(split_sentences(text)).split() == text.split()


def test_a_long_quotation_is_split():
    text = '"' + "The tide came in slowly over the flats. " * 12 + 'It went out again."'
    assert len(split_sentences(text)) == 13


def test_boundaries_hold_across_windows():
    sentence = 'Dr. Ames saw a " mark in Fig. 2 today.'
    assert split_sentences(f"{sentence} " * 500) == [sentence] * 500
