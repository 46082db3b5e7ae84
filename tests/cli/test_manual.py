"""docs/command-line.md against the code."""

import re
import shlex
from pathlib import Path

import click
import pytest

from leadr.cli import COMMANDS, main

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "command-line.md").read_text(encoding="utf-8")


def command_named(name):
    return main.get_command(click.Context(main), name)


def test_the_table_of_flags_is_complete_and_true():
    rows = re.findall(r"^\| `(--[a-z-]+).*?` \| ([a-z, ]+) \|", MANUAL, re.MULTILINE)
    documented = {(flag, name) for flag, names in rows for name in names.split(", ")}
    real = {
        ((option.secondary_opts or option.opts)[0], name)
        for name in COMMANDS
        for option in command_named(name).params
        if isinstance(option, click.Option)
    }
    assert documented == real


@pytest.mark.parametrize("page", ["command-line.md", "settings.md", "ci/github-workflow.yml"])
def test_every_example_is_a_valid_command(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    text = "".join(re.findall(r"```sh(.*?)```", text, re.DOTALL)) or text
    examples = re.findall(r"(?:^ *|run: )leadr ([^#>\n]+)", text, re.MULTILINE)
    assert examples
    for example in examples:
        name, *arguments = shlex.split(example)
        command_named(name).make_context(name, arguments)
