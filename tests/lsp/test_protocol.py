"""Malformed messages, unknown documents and the life of the process, as LSP specifies them."""

import json
import signal
import subprocess
import sys
import textwrap

import pytest
from benchmarks.connection import LEADR_LSP, Connection, RefusedError
from tests.lsp.texts import BACKUPS

from leadr import __version__

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
INTERNAL_ERROR, NOT_INITIALIZED = -32603, -32002
START = {"line": 0, "character": 0}
UNKNOWN = {"textDocument": {"uri": "file:///never/opened.md"}}


def refusal(connection, id):
    with pytest.raises(RefusedError) as refused:
        connection.result(id)
    return refused.value.code


@pytest.mark.parametrize(
    ("body", "id", "code"),
    [
        (b'{"jsonrpc": "2.0", "id": 1, "meth', None, PARSE_ERROR),
        (b"", None, PARSE_ERROR),
        (b"\xff\xfe", None, PARSE_ERROR),
        (b"[" * 5000, None, PARSE_ERROR),
        (b"[]", None, INVALID_REQUEST),
        (b"7", None, INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "id": "a"}', "a", INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "id": "b", "method": 3}', "b", INVALID_REQUEST),
        (b'{"id": "c", "method": "shutdown"}', "c", INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "id": {}, "method": "shutdown"}', None, INVALID_REQUEST),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_message_is_refused(editor, body, id, code):
    editor.send_body(body)
    assert refusal(editor, id) == code


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("textDocument/hover", None, INVALID_PARAMS),
        ("textDocument/hover", UNKNOWN, INVALID_PARAMS),
        (
            "textDocument/hover",
            UNKNOWN | {"position": {"line": -1, "character": 0}},
            INVALID_PARAMS,
        ),
        ("textDocument/codeAction", [1, 2], INVALID_PARAMS),
        ("leadr/map", None, INVALID_PARAMS),
        ("leadr/map", UNKNOWN["textDocument"], INVALID_PARAMS),
        ("leadr/summarize", {"uri": "file:///a.md", "scope": "page"}, INVALID_PARAMS),
        ("workspace/executeCommand", {"command": "leadr.fly"}, INVALID_PARAMS),
        ("workspace/executeCommand", {"command": "leadr.dismiss"}, INVALID_PARAMS),
        ("textDocument/rename", {}, METHOD_NOT_FOUND),
        ("$/unheardOf", {}, METHOD_NOT_FOUND),
        ("textDocument/didSave", UNKNOWN, METHOD_NOT_FOUND),
        ("initialize", {"capabilities": {}}, INVALID_REQUEST),
    ],
)
def test_a_bad_request_is_refused(editor, method, params, code):
    assert refusal(editor, editor.start(method, params)) == code


def test_bad_notifications_and_stray_responses_are_passed_over(editor):
    editor.notify("textDocument/didOpen", None)
    editor.notify("textDocument/didChange", {"textDocument": 3})
    editor.notify("$/unheardOf", {})
    editor.notify("$/cancelRequest", {"id": 987654})
    editor.notify("$/cancelRequest", None)
    editor.send({"id": "never asked", "result": 1})
    editor.change("file:///never/opened.md", 2, {"text": "Hello."})
    editor.notify("textDocument/didSave", UNKNOWN)
    editor.notify("textDocument/didClose", UNKNOWN)
    assert editor.messages() == []
    assert editor.inbox == []


@pytest.mark.parametrize(
    ("method", "params", "result"),
    [
        ("hover", {"position": START}, None),
        (
            "codeAction",
            {"range": {"start": START, "end": START}, "context": {"diagnostics": []}},
            [],
        ),
        ("documentSymbol", {}, []),
        ("codeLens", {}, []),
    ],
)
def test_an_unknown_document_gets_an_empty_answer(editor, method, params, result):
    assert editor.request(f"textDocument/{method}", UNKNOWN | params) == result


def test_headers_may_come_in_any_case_and_order_and_after_noise(editor):
    request = {"jsonrpc": "2.0", "id": "x", "method": "textDocument/codeLens", "params": UNKNOWN}
    body = json.dumps(request).encode()
    headers = b"noise\nContent-Type: application/vscode-jsonrpc\r\ncontent-length:%d\r\n\r\n"
    editor.send_bytes(headers % len(body) + body)
    assert editor.result("x") == []


def test_requests_are_refused_before_initialize_and_after_shutdown(new_editor):
    editor = new_editor()
    assert refusal(editor, editor.start("textDocument/codeLens", UNKNOWN)) == NOT_INITIALIZED
    assert editor.initialize()["serverInfo"] == {"name": "leadr", "version": __version__}
    assert editor.request("shutdown") is None
    assert refusal(editor, editor.start("textDocument/codeLens", UNKNOWN)) == INVALID_REQUEST
    editor.notify("exit")
    assert editor.process.wait() == 0


def test_exit_without_shutdown_is_a_failure(new_editor):
    editor = new_editor()
    editor.notify("exit")
    assert editor.process.wait() == 1


def test_the_process_ends_with_its_input_and_has_not_loaded_numpy_unasked(new_editor, tmp_path):
    with (tmp_path / "log").open("w") as log:
        editor = new_editor(command=[sys.executable, "-X", "importtime", *LEADR_LSP], stderr=log)
    editor.initialize()
    assert editor.close() == 1
    imported = {line.split()[-1] for line in (tmp_path / "log").read_text().splitlines()}
    assert "pygls" in imported
    assert imported.isdisjoint({"numpy", "onnxruntime", "tokenizers", "rich"})


def test_version():
    printed = subprocess.run(
        [LEADR_LSP[0], "--version"], capture_output=True, text=True, check=True
    )
    assert printed.stdout == f"leadr-lsp {__version__}\n"


@pytest.fixture(scope="module")
def faulty():
    """The real server, with requests added that go wrong in the ways that a fault in ours might."""
    program = """
        import numpy, os
        from leadr.analysis import Analyzer
        from leadr.lsp.features import build_server
        from leadr.lsp.stdio import serve

        class Panic(BaseException): ...

        def analyze(self, source, *args, real=Analyzer.analyze, **keywords):
            if "panic" in source:
                raise Panic
            return real(self, source, *args, **keywords)

        Analyzer.analyze = analyze
        server = build_server()
        kept = server.protocol._request_futures, server.protocol._result_types, server.drafts
        for method, handler in {
            "raises": lambda *_: 1 / 0,
            "float32": lambda *_: {"score": numpy.float32(1)},
            "prints": lambda *_: print("noise", flush=True) or os.write(1, b"noise"),
            "kept": lambda *_: sum(map(len, kept)),
        }.items():
            server.handle(method, handler)
            server.protocol.params_types[method] = dict
        serve(server)
    """
    with Connection([sys.executable, "-c", textwrap.dedent(program)]) as connection:
        connection.initialize({"debounceMs": 0})
        yield connection
        connection.process.send_signal(signal.SIGTERM)
        assert connection.process.wait() == 1


@pytest.mark.parametrize("method", ["raises", "float32"])
def test_a_failed_request_is_answered_and_the_server_goes_on(faulty, method):
    assert refusal(faulty, faulty.start(method, {})) == INTERNAL_ERROR
    assert faulty.request("textDocument/codeLens", UNKNOWN) == []


def test_printing_does_not_reach_the_stream(faulty):
    assert faulty.request("prints", {}) == len("noise")


def test_a_panic_in_the_analysis_gives_one_message_and_the_next_edit_is_read(faulty):
    faulty.open("untitled:faulty", "Do not panic.")
    assert faulty.diagnostics("untitled:faulty", 1) == []
    assert "A fault in leadr" in faulty.notification("window/showMessage")["message"]
    faulty.change("untitled:faulty", 2, {"text": BACKUPS})
    assert faulty.notification("leadr/analysed", version=2)["notice"] is None
    faulty.notify("textDocument/didClose", {"textDocument": {"uri": "untitled:faulty"}})


def test_nothing_is_kept_of_a_closed_document(faulty):
    for _ in range(3):
        faulty.open("untitled:brief", "It was brief.")
        faulty.request("leadr/map", {"uri": "untitled:brief"})
        faulty.notify("textDocument/didClose", {"textDocument": {"uri": "untitled:brief"}})
    assert faulty.request("kept", {}) == 0
