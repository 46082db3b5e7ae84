from random import Random

import pytest

from leadr_training.calibration import _passed_by, _sure_enough
from leadr_training.corpus import Article, Part
from leadr_training.evaluation.boundaries import pk, section_starts
from leadr_training.evaluation.planting import FAULTS, Trial
from leadr_training.samples import shuffled_start, without_own_summary


def article(name, sections=3):
    def paragraph(section, number):
        return " ".join(
            f"{name} says {section}{number}{n} in *eight* or more words." for n in "abc"
        )

    parts = [Part(f"Part {s}", 1, (paragraph(s, 0), paragraph(s, 1))) for s in range(sections)]
    return Article(name, "Title", tuple(parts))


def plant(fault, seed):
    own, other = article("Ann").document(), article("Bob").document()
    planted = FAULTS[fault](Trial(own, [own, other], Random(seed)))
    home = planted.home and planted.markdown[slice(*planted.home)]
    return own.source, planted.markdown, planted.markdown[slice(*planted.fault)], home


@pytest.mark.parametrize("seed", range(8))
def test_each_planted_fault_follows_its_protocol(seed):
    source, markdown, fault, _ = plant("Foreign sentence", seed)
    assert fault.startswith("Bob")
    assert markdown.replace(f" {fault}", "").strip() == source.strip()

    source, markdown, fault, home = plant("Moved sentence", seed)
    assert markdown.replace(f" {fault}", "").strip() == source.replace(f" {fault}", "").strip()
    assert home.startswith(fault[:11] + "a")
    assert fault not in home

    source, markdown, fault, home = plant("Moved paragraph", seed)
    assert home.startswith(f"Part {fault[9]}")
    assert f".\n\n{fault}\n\nAnn" in markdown
    assert sorted(markdown.split()) == sorted(source.split())

    _, _, fault, home = plant("Buried lead", seed)
    assert fault[10:12] == "0a"
    assert home[: home.index(fault)].count("Ann") == 4


def test_pk_counts_the_pairs_that_are_wrongly_together_or_apart():
    assert pk({4}, {4}, 8) == 0
    assert pk({4}, set(), 8) == pytest.approx(2 / 6)
    assert pk({4}, {5}, 8) == pytest.approx(2 / 6)
    assert pk({4}, {2}, 8) == pytest.approx(4 / 6)


def test_a_section_starts_after_each_heading_but_the_first():
    parts = [Part("A", 1, ("a", "b")), Part("B", 1, ()), Part("C", 2, ("c",)), Part("D", 2, ("d",))]
    text = Article("id", None, (*parts, Part("E", 1, ())))
    assert section_starts(text) == {2, 3}
    assert section_starts(text, deepest=1) == {2}


def test_a_threshold_lets_through_no_more_than_the_budget():
    assert _passed_by(2, [0.5, 3, 1.234, 2], floor=0) == 1.24
    assert _passed_by(2, [0.5, 3], floor=-1) == -1
    assert _passed_by(0, [0.5], floor=2) == 2


def test_a_place_is_named_only_while_places_are_mostly_right():
    searches = [(0.9, True), (0.8, True), (0.7, True), (0.6, True), (0.5, False), (0.4, False)]
    assert _sure_enough(searches) == 0.5
    assert _sure_enough([(0.9, False)]) == 1


def test_a_smaller_sample_is_the_start_of_a_larger_one():
    articles = [article(f"Name{number}") for number in range(20)]
    small, large = shuffled_start(articles, 300), shuffled_start(reversed(articles), 1000)
    assert (len(small), len(large)) == (3, 7)
    assert small == large[:3]


def test_an_abstract_becomes_the_summary():
    body = article("Ann", sections=5).parts
    abstract = Part("Abstract", 1, ("We measured ten ferries for a year. " * 3,))
    found = without_own_summary(Article("id", None, (abstract, *body)), "papers")
    assert (found.parts, len(found.summary)) == (body, 3)
    assert without_own_summary(Article("id", None, body), "papers") is None
