"""The process: frames on standard input and output, and every way that it ends."""

import asyncio
import os
import re
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO, NoReturn

from pygls.io_ import StdoutWriter

from leadr.lsp.server import Server

CONTENT_LENGTH = re.compile(rb"content-length:\s*(\d+)\s*$", re.IGNORECASE)
# Threads start only when needed. With this many, a short note never queues behind long documents.
WORKERS = 32


def serve(server: Server) -> NoReturn:
    # Whatever a library prints would corrupt the stream, so the server gets a private duplicate.
    server.protocol.set_writer(StdoutWriter(os.fdopen(os.dup(sys.stdout.fileno()), "wb")))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    asyncio.run(_serve(server))


async def _serve(server: Server) -> NoReturn:
    loop = asyncio.get_running_loop()
    loop.set_default_executor(ThreadPoolExecutor(WORKERS))
    protocol = server.protocol

    def read() -> None:
        try:
            for body in _bodies(sys.stdin.buffer):
                loop.call_soon_threadsafe(protocol.receive, body)
        finally:
            loop.call_soon_threadsafe(protocol.ended.set)

    # pygls would read through the pool that its handlers share, with three hops for a message.
    threading.Thread(target=read, name="stdin", daemon=True).start()
    for name in {"SIGHUP", "SIGINT", "SIGTERM"} & signal.Signals.__members__.keys():
        signal.signal(
            signal.Signals[name], lambda *_: loop.call_soon_threadsafe(protocol.ended.set)
        )

    await protocol.ended.wait()
    server.preview.remove()
    sys.stdout.flush()
    # An orderly exit would wait for the workers, and for the reader's lock on standard input.
    # pygls would also return 0 where the specification wants 1.
    os._exit(0 if protocol.shut_down else 1)


def _bodies(stream: BinaryIO) -> Iterator[bytes]:
    """Lines that are not headers are skipped, so the stream recovers from a wrong length."""
    length = None
    for line in stream:
        if header := CONTENT_LENGTH.search(line):
            length = int(header[1])
        elif length is not None and not line.strip():
            yield stream.read(length)
            length = None
