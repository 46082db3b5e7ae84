"""Steps of a long run that are done once, and are either whole or absent."""

import json
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from leadr.errors import LeadrError

Item = TypeVar("Item")
_SECONDS_BETWEEN_REPORTS = 15


def stage(folder: Path, label: str, build: Callable[[Path], object]) -> Path:
    """Have `build` fill an empty folder that then becomes `folder`, unless that exists."""
    if not folder.exists():
        say(label)
        started = time.process_time()
        partial = folder.with_name(f"{folder.name}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        build(partial)
        partial.rename(folder)
        say(f"{label}: done in {time.process_time() - started:.0f} s of processor time")
    return folder


def cached(file: Path, label: str, compute: Callable[[], Any]) -> Any:
    """What `compute` returns, kept as JSON in `file`."""
    if not file.exists():
        say(label)
        _write_json(file, compute())
    return json.loads(file.read_text(encoding="utf-8"))


def claim(work: Path, settings: Mapping[str, Any]) -> None:
    """Refuse a work folder whose finished stages were made with other settings."""
    file = work / "settings.json"
    wanted = json.loads(json.dumps(settings, default=str))
    if not file.exists():
        _write_json(file, wanted)
    found = json.loads(file.read_text(encoding="utf-8"))
    for key in sorted(wanted.keys() | found.keys()):
        if found.get(key) != wanted.get(key):
            raise LeadrError(
                f"{work} holds a run with {key} = {found.get(key)}, not {wanted.get(key)}; "
                "delete that folder or name another"
            )


def track(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """The items, with a line of progress now and then, which suits a log as well as a terminal."""
    reported = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            say(f"  {label}: {done:,}" + (f" of {total:,}" if total else ""))


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _write_json(file: Path, value: Any) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{file.name}.partial")
    partial.write_text(json.dumps(value), encoding="utf-8")
    partial.replace(file)
