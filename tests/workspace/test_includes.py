import pytest

from leadr.parsing import Parser
from leadr.workspace.includes import reading_order, root_source


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="")


def sentences(order):
    return [
        (part.path.stem, sentence.text)
        for part in order.parts
        for block in Parser().parse(part.source, part.format).paragraphs
        if part.span.start <= block.span.start < part.span.end
        for sentence in block.sentences
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("suffix", "outer", "inner", "mention"),
    [
        ("tex", "\\input{part/one}", "\\include{part/two}", "% \\input{gone}"),
        ("typ", '#include "part/one.typ"', '#include "two.typ"', '```\n#include "gone.typ"\n```'),
        (
            "adoc",
            ":dir: part\n\ninclude::{dir}/one.adoc[]",
            "include::two.adoc[leveloffset=+1]",
            "----\ninclude::gone.c[]\n----",
        ),
        ("rst", ".. include:: part/one.rst", ".. include:: two.rst", "::\n\n  .. include:: gone"),
    ],
)
def test_includes_are_followed_in_order(tmp_path, suffix, outer, inner, mention, line_end):
    files = {
        f"main.{suffix}": f"First.\n\n{outer}\n\n{mention}\n\nLast.\n",
        f"part/one.{suffix}": f"Second.\n\n{inner}\n",
        f"part/two.{suffix}": "Third.\n",
    }
    write(tmp_path, {name: text.replace("\n", line_end) for name, text in files.items()})
    order = reading_order(tmp_path / f"main.{suffix}", tmp_path)
    assert order.warnings == []
    assert sentences(order) == [
        ("main", "First."),
        ("one", "Second."),
        ("two", "Third."),
        ("main", "Last."),
    ]


def test_bad_includes_are_warnings(tmp_path):
    project = tmp_path / "project"
    main = "Go.\n\\input{gone}\n\\input{main}\n\\input{../far}\n\\input{link}\n\\input{loop}"
    write(tmp_path, {"far.tex": "Far.", "project/main.tex": main})
    (project / "link.tex").symlink_to(tmp_path / "far.tex")
    (project / "loop.tex").symlink_to(project / "loop.tex")
    order = reading_order(project / "main.tex", project)
    assert sentences(order) == [("main", "Go.")]
    assert [warning.partition("main.tex:")[2] for warning in order.warnings] == [
        "2: The include gone is missing.",
        "3: The include main forms a cycle, and was not read again.",
        "4: The include ../far is outside the project, and was not read.",
        "5: The include link is outside the project, and was not read.",
        "6: The include loop is missing.",
    ]


def read_chapter(project, name="text/one.tex"):
    source = (project / name).read_text()
    root = root_source(project / name, source, project)
    return Parser().parse(source, "latex", root).sentences[0].text


def test_a_chapter_has_the_macros_of_the_file_that_includes_it(tmp_path):
    main = "\\documentclass{a}\\usepackage{own}\\input{names}\\def\\c{%s}\n\\begin{document}"
    files = {"own.sty": "\\def\\a{red}", "names.tex": "\\def\\b{green}"}
    write(tmp_path, files | {"text/one.tex": "It is \\a, \\b, \\c{}."})
    write(tmp_path, {"another.tex": "\\documentclass{a}\\def\\a{black}"})
    for colour in ("blue", "violet"):
        write(tmp_path, {"main.tex": main % colour + "\\input{text/one}"})
        assert read_chapter(tmp_path) == f"It is red, green, {colour}."


def test_a_comment_names_the_root_but_only_inside_the_project(tmp_path):
    chapter = "% !TEX root = ../main.tex\nIt is \\hue."
    write(tmp_path, {"main.tex": "\\def\\hue{red}", "text/one.tex": chapter})
    assert read_chapter(tmp_path) == "It is red."
    assert read_chapter(tmp_path / "text", "one.tex") == "It is hue."
