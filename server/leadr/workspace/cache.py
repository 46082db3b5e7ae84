"""Results kept between runs, one small file each. Whatever goes wrong here is only a miss."""

import hashlib
import json
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

import leadr

VERSION = 1
# Keys spread evenly over 256 shelves, so bounding the one written to bounds the whole.
_RESULTS_A_SHELF = 64
_BYTES_A_SHELF = 256 * 1024


def folder() -> Path:
    chosen = os.environ.get("LEADR_CACHE_DIR") or platformdirs.user_cache_dir("leadr", False)
    return Path(chosen) / f"results-{VERSION}"


def key_of(*inputs: str) -> str:
    """Also covers leadr's own code and the versions of what it runs on."""
    return _digest(json.dumps([_program(), *inputs]).encode())


def load(key: str) -> Any:
    """None if nothing is stored, or if it is not exactly what was stored."""
    with suppress(OSError):
        checksum, _, payload = _file(key).read_bytes().partition(b"\n")
        if checksum == _digest(key.encode() + payload).encode():
            with suppress(OSError):
                os.utime(_file(key))
            return json.loads(payload)
    return None


def store(key: str, value: object) -> None:
    payload = json.dumps(value).encode()
    with suppress(OSError):
        # Results quote the writer's text, so nobody else may list them.
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        _file(key).parent.mkdir(exist_ok=True)
        _file(key).write_bytes(_digest(key.encode() + payload).encode() + b"\n" + payload)
        _trim(_file(key).parent)


def _trim(shelf: Path) -> None:
    """Keeps the results that were used last."""
    stats = [(file.stat(), file) for file in shelf.iterdir()]
    stats.sort(key=lambda entry: entry[0].st_mtime_ns, reverse=True)
    size = 0
    for count, (stat, file) in enumerate(stats, 1):
        size += stat.st_size
        if count > _RESULTS_A_SHELF or size > _BYTES_A_SHELF:
            file.unlink(missing_ok=True)


def _file(key: str) -> Path:
    return folder() / key[:2] / key[2:]


@cache
def _program() -> str:
    code = sorted(Path(leadr.__file__).parent.rglob("*.py"))
    # The names of these folders hold the versions, and importlib.metadata is slow to load.
    installed = [
        info.name for entry in sys.path if entry for info in sorted(Path(entry).glob("*.dist-info"))
    ]
    return _digest(repr([sys.version, installed]).encode() + b"".join(map(Path.read_bytes, code)))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
