"""The commands with the real models, most of them in a process of their own."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from tests.lsp.texts import COPIED, GERMAN, REPEATING
from tests.workspace.trees import write

from leadr import __version__
from leadr.cli import workers
from leadr.model.location import bundle_folder

# Python reports to an audit hook each use of a socket, and each file or folder that it changes.
WATCHED = """
import atexit, json, os, sys
events = []
def watch(event, arguments):
    if event.startswith(("socket.", "subprocess.", "os.system", "os.exec", "os.posix_spawn")):
        events.append([event, ""])
    elif event in ("os.mkdir", "os.remove", "os.rename", "os.utime") or (
        event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    ):
        events.append([event, str(arguments[0])])
sys.addaudithook(watch)
atexit.register(lambda: print(json.dumps([events, list(sys.modules)]), file=sys.stderr))
from leadr.cli import main
main()
"""


def watched(*arguments):
    done = subprocess.run([sys.executable, "-Bc", WATCHED, *arguments], capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stderr.splitlines()[-1])


def test_version():
    done = subprocess.run([sys.executable, "-m", "leadr", "--version"], capture_output=True)
    assert done.stdout.decode().strip() == f"leadr {__version__}"


@pytest.mark.parametrize("command", ["check", "summarize"])
def test_no_socket_is_opened_and_only_the_cache_is_written(project, tmp_path, monkeypatch, command):
    write(project, {"a.md": REPEATING})
    for name in "HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME":
        (tmp_path / name).mkdir()
        monkeypatch.setenv(name, str(tmp_path / name))
    # leadr has to switch telemetry off by itself.
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    before = set(tmp_path.rglob("*"))
    events, _ = watched(command, "a.md")
    cache = tmp_path / "cache"
    assert [event for event in events if not event[1].startswith(str(cache))] == []
    assert bool(events) == (command == "check")
    # Native code goes past the hook, and would show here.
    assert {path for path in tmp_path.rglob("*") if not path.is_relative_to(cache)} == before


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
@pytest.mark.parametrize("command", ["check", "summarize"])
def test_native_code_opens_no_socket_either(project, tmp_path, monkeypatch, command):
    write(project, {"a.md": REPEATING})
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    trace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=network", "-o", tmp_path / "calls"]
    done = subprocess.run(
        [*trace, sys.executable, "-m", "leadr", command, "a.md"], capture_output=True
    )
    assert b"a.md:" in done.stdout
    calls = (tmp_path / "calls").read_text().splitlines()
    assert [call for call in calls if "+++ exited" not in call] == []


def test_a_check_imports_only_what_it_needs_and_a_cached_one_no_model(project):
    write(project, {"a.md": REPEATING})
    slow = {"rich", "pygls", "tomlkit", "filelock", "pathspec", "multiprocessing", "torch"}
    _, first = watched("check", "a.md")
    _, second = watched("check", "a.md")
    assert "onnxruntime" in first
    assert not slow & set(first)
    assert not {"onnxruntime", "numpy", "pyromark"} & set(second)


def test_several_processes_give_what_one_does(project, leadr, monkeypatch):
    write(project, {"a.md": REPEATING, "b.md": GERMAN, "c.md": b"\0\0\1", "d.md": "We dig."})
    write(project, {"signal.py": "raise SystemExit('A document was run.')"})
    alone = leadr("check --format json --no-cache --jobs 1")
    monkeypatch.setattr(workers, "_WORTH_A_POOL", 0)
    monkeypatch.setenv("PYTHONSAFEPATH", "")
    together = leadr("check --format json --jobs 2")
    assert (together.stdout, together.stderr) == (alone.stdout, alone.stderr)
    repeating, german, _ = json.loads(alone.stdout)["files"]
    assert ("repetition", COPIED) in [(one["code"], one["text"]) for one in repeating["findings"]]
    assert german["findings"] == []
    assert "note: b.md: leadr reads English only" in alone.stderr


def test_a_damaged_bundle_is_one_line_even_after_a_cached_run(project, leadr, tmp_path):
    write(project, {"a.md": "We dig.", "b.md": "We rest."})
    model = shutil.copytree(bundle_folder("default"), tmp_path / "model")
    command = [sys.executable, "-m", "leadr", "check", "--model", model]
    assert subprocess.run(command, capture_output=True).returncode == 0
    (model / "sentence.onnx").write_bytes(b"")
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert line.startswith(f"error: {model / 'sentence.onnx'} is damaged")


def test_a_terminal_that_cannot_show_a_character_gets_an_escape(project):
    write(project, {"a.md": "# Café 🦊\n\nWe dig."})
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "leadr", "outline", "a.md"]
    done = subprocess.run(command, capture_output=True, env=environment)
    assert done.stdout.startswith(b"a.md:1: Caf\xe9 \\U0001f98a (2 words)")
