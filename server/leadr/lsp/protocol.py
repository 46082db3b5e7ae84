"""JSON-RPC as the specification has it, where pygls leaves a request unanswered or leaks."""

import asyncio
import json
import logging
from concurrent.futures import Future
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from leadr.errors import LeadrError

logger = logging.getLogger(__name__)

Id = int | str
# What is sent at each edit, or by the thousand, is built as plain JSON. lsprotocol's classes take
# several times as long to make and encode.
Json = dict[str, Any]


class Protocol(LanguageServerProtocol):
    """Used from the event loop only, as pygls writes without a lock."""

    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        self.shut_down = False
        self.ended = asyncio.Event()
        # The classes of the parameters of leadr's own requests, by method.
        self.params_types: dict[str, type] = {}

    def _register_builtin_features(self) -> None:
        # The other built-in handlers keep a second copy of each text, leak a future for every
        # notification, and cannot cancel a command.
        self.fm.add_builtin_feature(types.INITIALIZE, self.lsp_initialize)

    def receive(self, body: bytes) -> None:
        """Answers every request, whatever is wrong with it."""
        try:
            message = json.loads(body.decode(errors="surrogateescape"))
        except (ValueError, RecursionError):
            self._refuse(None, JsonRpcParseError())
            return
        match message:
            case {"jsonrpc": "2.0", "method": str(method), "id": int(id) | str(id)}:
                try:
                    self._check_state(method)
                    self._receive_request(id, method, message)
                except JsonRpcException as error:
                    self._refuse(id, error)
            case {"jsonrpc": "2.0", "method": str(method)} if "id" not in message:
                self._receive_notification(method, message)
            case {"result": _} | {"error": _} if "method" not in message:
                self._receive_response(message)
            case {"id": int(id) | str(id)}:
                self._refuse(id, JsonRpcInvalidRequest())
            case _:
                self._refuse(None, JsonRpcInvalidRequest())

    def structure(self, value: object, kind: Any) -> Any:
        try:
            return self._converter.structure(value, kind)
        # cattrs lets any kind of exception through from lsprotocol's hooks.
        except Exception as error:
            raise JsonRpcInvalidParams(f"Invalid params: expected {kind.__name__}") from error

    def _check_state(self, method: str) -> None:
        initialized = hasattr(self, "server_capabilities")
        if self.shut_down:
            raise JsonRpcInvalidRequest("The server has been shut down")
        if initialized and method == types.INITIALIZE:
            raise JsonRpcInvalidRequest("The server is already initialized")
        if not initialized and method != types.INITIALIZE:
            raise JsonRpcServerNotInitialized()

    def _params(self, method: str, message: Json) -> Any:
        self._get_handler(method)
        kind = self.params_types.get(method) or types.METHOD_TO_TYPES[method][2]
        return None if kind is None else self.structure(message.get("params", {}), kind)

    def _receive_request(self, id: Id, method: str, message: Json) -> None:
        if method not in self.params_types and self.get_result_type(method) is None:
            raise JsonRpcMethodNotFound.of(method)
        self._handle_request(id, method, self._params(method, message))

    def _receive_notification(self, method: str, message: Json) -> None:
        match method, message.get("params"):
            case types.EXIT, _:
                self.ended.set()
            case types.CANCEL_REQUEST, {"id": int(id) | str(id)}:
                # A request that has just been answered is no cause for a warning.
                if id in self._request_futures:
                    self._handle_cancel_notification(id)
            case _:
                try:
                    self._check_state(method)
                    self._handle_notification(method, self._params(method, message))
                except JsonRpcMethodNotFound:
                    pass
                except JsonRpcException as error:
                    logger.warning("Dropped %s: %s", method, error)

    def _receive_response(self, message: Json) -> None:
        """Results stay plain JSON, so that one of an odd shape cannot leave us waiting."""
        id = str(message.get("id"))
        if id not in self._result_types:
            return
        del self._result_types[id]
        future = self._request_futures.pop(id, None)
        if future is None or future.cancelled():
            return
        if message.get("error") is None:
            future.set_result(message.get("result"))
        else:
            future.set_exception(JsonRpcException(str(message["error"])))

    def _send_handler_result(self, future: Future[Any], *, msg_id: Id) -> None:
        """A refusal is an answer, and no traceback is logged for it."""
        error = None if future.cancelled() else future.exception()
        if isinstance(error, LeadrError):
            error = JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed)
        if isinstance(error, JsonRpcException):
            self._request_futures.pop(msg_id, None)
            self._refuse(msg_id, error)
        else:
            super()._send_handler_result(future, msg_id=msg_id)

    def notify(self, method: str, params: object = None) -> None:
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def _refuse(self, id: Id | None, error: JsonRpcException) -> None:
        self._send_response(id, error=error.to_response_error())

    def _send_response(
        self, msg_id: Id | None, result: Any = None, error: types.ResponseError | None = None
    ) -> None:
        # As a plain dictionary, a large result is not walked by cattrs before it is encoded.
        outcome = {"result": result} if error is None else {"error": error}
        self._send_data({"jsonrpc": self.VERSION, "id": msg_id, **outcome})

    def _send_data(self, data: Any) -> None:
        # pygls swallows a failure to encode, such as a numpy.float32 in a result. Raised, it
        # makes the caller answer with an error.
        body = json.dumps(
            data, default=self._serialize_message, separators=(",", ":"), allow_nan=False
        ).encode()
        assert self.writer is not None
        try:
            self.writer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        except OSError:
            self.ended.set()
