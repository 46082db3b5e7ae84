"""`leadr explain`: a rule's page."""

import sys

import click

from leadr.cli import terminal
from leadr.findings import CODES, Code
from leadr.rule_pages import headline, page_path


@click.command("explain")
@click.argument("code", type=click.Choice(CODES), required=False, metavar="[CODE]")
def command(code: Code | None) -> None:
    """Print a rule's page, or list the rules."""
    if code is None:
        for each in CODES:
            terminal.show(f"{terminal.styled(f'{each:<16}', bold=True)}{headline(each)}")
        return
    page = page_path(code).read_text(encoding="utf-8")
    if sys.stdout.isatty():
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(page), width=100)
    else:
        click.echo(page, nl=False)
