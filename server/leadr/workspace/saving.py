"""Changing a shared file so that neither a crash nor a second editor loses anything."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from leadr.errors import LeadrError

_LOCK_SECONDS = 20


def rewrite(path: Path, change: Callable[[], str | None]) -> None:
    """Saves what `change` returns, unless None. It runs under a lock, and reads the file itself."""
    # Imported late, as it is slow to load and checking never writes.
    from filelock import SoftFileLock, Timeout

    target = path.resolve()
    lock = target.with_name(f"{target.name}.lock")
    draft = target.with_name(f"{target.name}.new")
    try:
        # Unlike the native lock, this one leaves no file in the writer's project.
        with SoftFileLock(lock, timeout=_LOCK_SECONDS):
            text = change()
            if text is None:
                return
            try:
                with draft.open("wb") as output:
                    output.write(text.encode(errors="backslashreplace"))
                    output.flush()
                    os.fsync(output.fileno())
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except Timeout:
        raise LeadrError(f"{path} is locked. If no editor is saving it, delete {lock}.") from None
    except OSError as error:
        raise LeadrError(f"{path} cannot be written: {error.strerror}.") from error
