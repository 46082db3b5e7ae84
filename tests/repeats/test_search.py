import pytest
from tests.workspace.trees import write

from leadr.model.bundle import load_bundle
from leadr.parsing import Parser
from leadr.repeats.groups import find_groups
from leadr.repeats.passages import sentences_of
from leadr.workspace.repeats import said_elsewhere

LIMIT = "A free account can store up to {} photographs in its private albums."
FERRY = "The morning ferry leaves the northern harbour before the market opens."
TICKETS = "Tickets for the crossing are sold at the kiosk beside the lighthouse."
BEES = "Bees gather nectar from the lavender that grows behind the old school."


def groups(**files):
    sentences = [
        sentence
        for name, text in files.items()
        for sentence in sentences_of(name, Parser().parse(text))
    ]
    found = find_groups(sentences, load_bundle("default"), lambda *_: None)
    return [(one.kind, [(at.path, at.text) for at in one.passages]) for one in found]


def test_a_disagreement_comes_before_a_longer_copy_whose_sentences_are_joined():
    both = f"{FERRY} {TICKETS}"
    assert groups(a=f"{both} {LIMIT.format(50)}", b=f"{BEES}\n\n{both} {LIMIT.format(20)}") == [
        ("disagreement", [("a", LIMIT.format(50)), ("b", LIMIT.format(20))]),
        ("copy", [("a", both), ("b", both)]),
    ]


def test_a_rewording_is_found_and_the_same_subject_is_not_enough():
    reworded = "Before the market opens, the ferry departs from the northern harbour each morning."
    related = "The harbour was dredged last winter so that a larger ferry could dock."
    assert groups(a=FERRY, b=reworded, c=related) == [
        ("rewording", [("a", FERRY), ("b", reworded)])
    ]


def test_a_changed_name_is_a_disagreement():
    text = "Send the signed lease to {} before the autumn term begins."
    [(kind, _)] = groups(a=text.format("Marta Kowalska"), b=text.format("Ibrahim Diallo"))
    assert kind == "disagreement"


def test_one_file_short_sentences_headings_and_code_are_left_out():
    shared = f"# {BEES}\n\nSee the next page.\n\n```\n{TICKETS}\n```\n"
    assert (
        groups(a=f"{shared}\n{FERRY} {FERRY} {LIMIT.format(1)} {LIMIT.format(2)}", b=shared) == []
    )


def test_a_sentence_in_very_many_files_is_one_group():
    [(kind, passages)] = groups(**{f"page{number}": FERRY for number in range(300)})
    assert (kind, len(passages)) == ("copy", 300)


def test_two_versions_of_one_page_do_not_crowd_out_other_files():
    found = groups(a=f"{FERRY}\n\n{TICKETS}", b=f"{TICKETS}\n\n{FERRY}", c=BEES, d=BEES)
    assert [passages[0][0] for _, passages in found[:2]] in (["a", "c"], ["c", "a"])


def test_a_paragraph_is_sought_in_saved_files_and_open_buffers(tmp_path):
    files = {"a.md": f"{BEES}\n\n{FERRY}", "b.md": FERRY, "c.md": b"\0\0\1"}
    paths = [write(tmp_path, files) / name for name in files]
    asked, heard = [FERRY, LIMIT.format(50)], []
    buffers = {paths[1]: LIMIT.format(20)}
    limit, ferry = said_elsewhere(
        asked, paths, load_bundle("default"), lambda *at: heard.append(at), buffers
    )
    assert (ferry.asked, ferry.passage.path, ferry.passage.line) == (0, str(paths[0]), 3)
    assert (limit.asked, limit.passage.path) == (1, str(paths[1]))
    assert [asked[1][slice(*at)] for at in limit.asked_differences] == ["50"]
    assert [limit.passage.text[slice(*at)] for at in limit.passage.differences] == ["20"]
    assert (heard[0], heard[-1]) == ((0, 3), (3, 3))


def test_progress_can_cancel_the_search(tmp_path):
    def cancel(done, _total):
        if done:
            raise InterruptedError

    paths = [write(tmp_path, {name: FERRY}) / name for name in ("a.md", "b.md")]
    with pytest.raises(InterruptedError):
        said_elsewhere([FERRY], paths, load_bundle("default"), cancel)
