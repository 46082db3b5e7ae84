"""What the features share: the open documents, the settings, and the ways to reach the editor."""

import asyncio
import contextlib
import logging
import sys
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.exceptions import FeatureRequestError, JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from leadr import __version__
from leadr.errors import LeadrError
from leadr.findings import Edit
from leadr.lsp.draft import Draft, Reading
from leadr.lsp.editor_settings import EditorSettings
from leadr.lsp.preview import Preview
from leadr.lsp.protocol import Protocol
from leadr.workspace.config import Config

logger = logging.getLogger(__name__)


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("leadr", __version__, protocol_cls=Protocol)
        self.drafts: dict[str, Draft] = {}
        # Documents that are open but not for us to read.
        self.ignored: set[str] = set()
        self.settings = EditorSettings()
        self.preview = Preview()
        self.client_name = ""
        # The commands that are running, by the token of their progress bar.
        self.cancellable: dict[types.ProgressToken, asyncio.Future[Any]] = {}
        self._told: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def position_encoding(self) -> str:
        return self.workspace.position_encoding or types.PositionEncodingKind.Utf16

    def handle(self, method: str, handler: Callable[..., Any], options: object = None) -> None:
        """The handler takes this server and the message's parameters."""
        self.feature(method, options)(partial(handler, self))

    def wind_up(self, _: None) -> None:
        """Some clients kill the process as soon as `shutdown` is answered."""
        self.protocol.shut_down = True
        for draft in self.drafts.values():
            draft.close()
        self.preview.remove()

    def config(self, draft: Draft) -> Config:
        config = self.settings.config(draft.path)
        for warning in config.warnings:
            self.tell_once(warning)
        return config

    def supports(self, capability: str) -> Any:
        return get_capability(self.client_capabilities, capability)

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        # Editors make links of `[text](target)` in a message, and terminals obey control codes.
        printable = "".join(char if char.isprintable() else " " for char in message)
        self.window_show_message(types.ShowMessageParams(kind, printable.replace("](", "] (")))

    def tell_once(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        if message not in self._told:
            self._told.add(message)
            self.tell(message, kind)

    async def ask(self, method: str, params: object = None) -> Any:
        """The client's answer as plain JSON, or None if it refuses."""
        with contextlib.suppress(JsonRpcException):
            return await asyncio.wrap_future(self.protocol.send_request(method, params))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        # The event loop holds its tasks weakly.
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def workspace_edit(self, reading: Reading, edits: tuple[Edit, ...]) -> types.WorkspaceEdit:
        """With the version, where the client takes one, so that it can refuse a stale edit."""
        text_edits = reading.buffer.text_edits(edits)
        if not self.supports("workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={reading.uri: text_edits})
        document = types.OptionalVersionedTextDocumentIdentifier(reading.uri, reading.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, text_edits)])

    async def show(self, uri: str, selection: types.Range | None = None) -> bool:
        # Helix shows documents without advertising that it can, so every client is asked.
        params = types.ShowDocumentParams(uri, take_focus=True, selection=selection)
        answer = await self.ask(types.WINDOW_SHOW_DOCUMENT, params)
        return isinstance(answer, dict) and bool(answer.get("success"))

    async def show_preview(self, markdown: str) -> None:
        file = self.preview.write(markdown, rename=self.client_name == "helix")
        if not await self.show(file.as_uri()):
            raise LeadrError(f"The editor did not open the result, which is in {file}.")

    async def apply(self, reading: Reading, edits: tuple[Edit, ...], label: str) -> None:
        draft = self.drafts.get(reading.uri)
        if draft is None or draft.buffer is not reading.buffer:
            raise LeadrError("The text changed meanwhile, so nothing was done. Try again.")
        params = types.ApplyWorkspaceEditParams(self.workspace_edit(reading, edits), label)
        answer = await self.ask(types.WORKSPACE_APPLY_EDIT, params)
        if not (isinstance(answer, dict) and answer.get("applied")):
            raise LeadrError("The editor did not apply the change.")

    def report_server_error(self, error: Exception, source: object) -> None:
        """To the log: the writer can do nothing about a fault, and would see it at each key."""
        # pygls has logged a request's fault already.
        if source is not FeatureRequestError:
            logger.error("A notification failed", exc_info=sys.exception())


def path_of(uri: str) -> Path | None:
    """None unless it is a file's. Neovim calls an unnamed buffer `file://`."""
    path = to_fs_path(uri)
    return Path(path) if path else None
