"""A bare LSP client over a real server process, for the benchmarks and the protocol tests.

It reads only while it waits, and hides nothing, so it can send any bytes and time any message.
"""

import itertools
import json
import os
import select
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]

LEADR_LSP = (str(Path(sys.executable).with_name("leadr-lsp")), "--stdio")
# Only a hang should reach this.
SILENCE_SECONDS = 120


class RefusedError(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


class Connection:
    def __init__(self, command: Sequence[str] = LEADR_LSP, **popen: Any) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, **popen)
        assert self.process.stdin and self.process.stdout
        self._input: IO[bytes] = self.process.stdin
        self._output = self.process.stdout.fileno()
        self._unread = bytearray()
        self._ids = itertools.count(1)
        # What the server has sent and `wait_for` has not yet returned.
        self.inbox: list[Json] = []

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def initialize(
        self, options: object = None, capabilities: Json | None = None, **more: Any
    ) -> Any:
        params = {"processId": None, "rootUri": None, "capabilities": capabilities or {}}
        result = self.request("initialize", params | {"initializationOptions": options} | more)
        self.notify("initialized", {})
        return result

    def request(self, method: str, params: object = None) -> Any:
        return self.result(self.start(method, params))

    def start(self, method: str, params: object = None) -> int:
        id = next(self._ids)
        self.send({"id": id, "method": method, "params": params})
        return id

    def result(self, id: int | str | None) -> Any:
        response = self.wait_for(lambda message: "method" not in message and message["id"] == id)
        if "error" in response:
            raise RefusedError(response["error"])
        return response["result"]

    def notify(self, method: str, params: object = None) -> None:
        self.send({"method": method, "params": params})

    def open(self, uri: str, text: str, language: str = "markdown") -> None:
        document = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, uri: str, version: int, *changes: Json) -> None:
        document = {"uri": uri, "version": version}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def diagnostics(self, uri: str, version: int | None) -> list[Json]:
        published = self.notification("textDocument/publishDiagnostics", uri=uri, version=version)
        return list(published["diagnostics"])

    def notification(self, method: str, **fields: object) -> Any:
        """The parameters of the first message of this method that has these fields."""

        def matches(message: Json) -> bool:
            return message.get("method") == method and all(
                message["params"].get(name) == value for name, value in fields.items()
            )

        return self.wait_for(matches)["params"]

    def wait_for(self, wanted: Callable[[Json], bool]) -> Json:
        for index in itertools.count():
            if index == len(self.inbox):
                self.inbox.append(self._receive())
            if wanted(self.inbox[index]):
                break
        return self.inbox.pop(index)

    def answer(self, method: str, params: Any) -> object:
        """The result for a request from the server."""
        return None

    def send(self, message: Json) -> None:
        self.send_body(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def send_body(self, body: bytes) -> None:
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def send_bytes(self, data: bytes) -> None:
        self._input.write(data)
        self._input.flush()

    def close(self) -> int:
        """Closes the server's input, and returns its exit status."""
        try:
            self.process.communicate(timeout=SILENCE_SECONDS)
        except ValueError:
            pass  # It was closed before.
        finally:
            self.process.kill()
        return self.process.wait()

    def _receive(self) -> Json:
        while (start := self._unread.find(b"\r\n\r\n")) < 0:
            self._read_more()
        headers = dict(line.split(b": ") for line in bytes(self._unread[:start]).split(b"\r\n"))
        end = start + 4 + int(headers[b"Content-Length"])
        while len(self._unread) < end:
            self._read_more()
        message: Json = json.loads(self._unread[start + 4 : end])
        del self._unread[:end]
        if "method" in message and "id" in message:
            result = self.answer(message["method"], message.get("params"))
            self.send({"id": message["id"], "result": result})
        return message

    def _read_more(self) -> None:
        if not select.select([self._output], [], [], SILENCE_SECONDS)[0]:
            raise TimeoutError(f"The server is silent. It last sent: {self.inbox[-3:]}")
        if not (data := os.read(self._output, 1 << 20)):
            raise EOFError("The server has ended.")
        self._unread += data
