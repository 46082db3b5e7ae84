import io
import sys

import pytest

from leadr.cli import terminal


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_a_progress_bar(monkeypatch, is_terminal):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(terminal, "_SECONDS_WITHOUT_A_BAR", 0)
    monkeypatch.setenv("TERM", "xterm")
    with terminal.progress_bar("Reading") as advance:
        advance(3, 8)
    assert ("Reading" in stream.getvalue(), "3/8" in stream.getvalue()) == (is_terminal,) * 2
