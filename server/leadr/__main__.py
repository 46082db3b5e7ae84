"""`python -m leadr`."""

from leadr.cli import main

main(prog_name="leadr")
