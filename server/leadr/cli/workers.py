"""The same work on many documents, on every core."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from leadr.cli import terminal
from leadr.errors import BundleError, LeadrError
from leadr.workspace.sources import Source

Result = TypeVar("Result")

# Each process holds a model, so more would pass 1 GB. Further cores go to their encoders' threads.
_MOST_PROCESSES = 4
# Below this many bytes, starting the processes takes longer than they save.
_WORTH_A_POOL = 200_000


@dataclass(frozen=True)
class Failure:
    message: str


def run_all(
    sources: Sequence[Source],
    work: Callable[[Source], Result],
    shortcut: Callable[[Source], Result | None] | None,
    jobs: int | None,
) -> list[Result | Failure]:
    """`work` may run in another process, so it and its result must pickle. `shortcut` runs in this
    one first, and gives the result if that is known without the model."""
    outcomes: dict[int, Result | Failure] = {}
    if shortcut and len(sources) > 1:
        known = ((index, _attempt(shortcut, source)) for index, source in enumerate(sources))
        outcomes = {index: outcome for index, outcome in known if outcome is not None}
    pending = {index: source for index, source in enumerate(sources) if index not in outcomes}
    cores = jobs or os.cpu_count() or 1
    processes = min(cores, len(pending), _MOST_PROCESSES)
    if processes > 1 and sum(source.size() for source in pending.values()) >= _WORTH_A_POOL:
        finished = _in_processes(pending, work, processes, threads=-(-cores // processes))
    else:
        if jobs:
            _limit_threads(jobs)
        finished = ((index, _attempt(work, source)) for index, source in pending.items())
    with terminal.progress_bar("Reading") as advance:
        for index, outcome in finished:
            outcomes[index] = outcome
            advance(len(outcomes), len(sources))
    return [outcomes[index] for index in range(len(sources))]


def _attempt(work: Callable[[Source], Result], source: Source) -> Result | Failure:
    try:
        return work(source)
    except BundleError as error:
        # Without the file's name, so that it is told once.
        return Failure(str(error))
    except LeadrError as error:
        return Failure(str(error) if source.is_named_in(str(error)) else f"{source.name}: {error}")
    except Exception as error:
        return Failure(f"{source.name}: a fault in leadr stopped it reading this: {error!r}")


def _in_processes(
    pending: dict[int, Source], work: Callable[[Source], Result], processes: int, threads: int
) -> Iterator[tuple[int, Result | Failure]]:
    # Imported late, as a run on a few files has no use for them.
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

    # A new Python would otherwise import a `signal.py` that lies among the writer's documents.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(processes, context, _start_worker, (threads,))
    try:
        # The longest go first, so that no core is left waiting for one at the end.
        order = sorted(pending, key=lambda index: -pending[index].size())
        futures = {pool.submit(_attempt, work, pending[index]): index for index in order}
        for future in as_completed(futures):
            yield futures[future], future.result()
    except BrokenExecutor as error:
        raise LeadrError("A worker was ended, perhaps for lack of memory. Try --jobs 1.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(threads: int) -> None:
    # Ctrl+C then ends a worker at once, and without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _limit_threads(threads)


def _limit_threads(threads: int) -> None:
    from leadr.model.encoder import limit_threads

    limit_threads(threads)
