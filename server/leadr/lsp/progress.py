"""A progress bar in the editor."""

import asyncio
import uuid
from concurrent.futures import Future
from contextvars import ContextVar
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability

from leadr.lsp.protocol import Protocol

# The token that the client sent with the request in hand. Without one, a bar asks for its own.
CLIENT_TOKEN: ContextVar[types.ProgressToken | None] = ContextVar("client_token", default=None)


class ProgressBar:
    """It appears at the first report, so work that reports nothing shows nothing."""

    def __init__(self, protocol: Protocol, title: str, cancellable: bool = False) -> None:
        token = CLIENT_TOKEN.get()
        self.token = str(uuid.uuid4()) if token is None else token
        self._protocol = protocol
        self._loop = asyncio.get_running_loop()
        self._begin = types.WorkDoneProgressBegin(
            title=title, percentage=0, cancellable=cancellable
        )
        self._granted = token is not None
        self._percentage: int | None = None
        self._shown = self._ended = False

    def report(self, done: int, total: int) -> None:
        """May be called from any thread, and as often as is convenient."""
        self._loop.call_soon_threadsafe(self._report, 100 * done // max(total, 1))

    def end(self) -> None:
        if self._shown and not self._ended:
            self._send(types.WorkDoneProgressEnd())
        self._ended = True

    def _report(self, percentage: int) -> None:
        if self._ended:
            return
        if self._percentage is None:
            self._percentage = 0
            self._open()
        if self._shown and percentage > self._percentage:
            self._percentage = percentage
            self._send(types.WorkDoneProgressReport(percentage=percentage))

    def _open(self) -> None:
        if self._granted:
            self._show()
        elif get_capability(self._protocol.client_capabilities, "window.work_done_progress"):
            params = types.WorkDoneProgressCreateParams(token=self.token)
            answer = self._protocol.send_request(types.WINDOW_WORK_DONE_PROGRESS_CREATE, params)
            answer.add_done_callback(self._answered)

    def _answered(self, answer: Future[Any]) -> None:
        if not answer.cancelled() and answer.exception() is None:
            self._show()

    def _show(self) -> None:
        self._shown = True
        self._send(self._begin)
        # The client keeps a token that it has granted until it hears of its end.
        if self._ended:
            self._send(types.WorkDoneProgressEnd())

    def _send(self, value: object) -> None:
        self._protocol.notify(types.PROGRESS, types.ProgressParams(token=self.token, value=value))
