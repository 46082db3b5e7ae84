"""Through pytest-lsp, which checks our messages against the capabilities of real editors."""

import pytest
import pytest_lsp
from benchmarks.connection import LEADR_LSP
from lsprotocol import types
from tests.lsp.texts import COPIED, REPEATING

pytestmark = pytest.mark.filterwarnings("error::pytest_lsp.LspSpecificationWarning")


@pytest_lsp.fixture(
    config=pytest_lsp.ClientServerConfig(server_command=list(LEADR_LSP)),
    params=["visual-studio-code", "emacs", None],
)
async def client(request, lsp_client: pytest_lsp.LanguageClient):
    able = (
        pytest_lsp.client_capabilities(request.param)
        if request.param
        else types.ClientCapabilities()
    )

    @lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)
    def accept(_):
        return None

    await lsp_client.initialize_session(types.InitializeParams(capabilities=able))
    yield
    await lsp_client.shutdown_session()


async def test_the_answers_are_of_the_types_that_the_client_takes(client):
    uri, bare = "untitled:notes", client.capabilities == types.ClientCapabilities()
    item = types.TextDocumentItem(uri, "markdown", 1, REPEATING)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    [found] = [one for one in client.diagnostics[uri] if one.code == "repetition"]
    assert REPEATING.splitlines()[found.range.start.line].endswith(COPIED)

    document = types.TextDocumentIdentifier(uri)
    fix, *_ = await client.text_document_code_action_async(
        types.CodeActionParams(document, found.range, types.CodeActionContext([found]))
    )
    versioned = not bare and client.capabilities.workspace.workspace_edit.document_changes
    assert bool(fix.edit.document_changes) == bool(versioned) != bool(fix.edit.changes)
    symbol, *_ = await client.text_document_document_symbol_async(
        types.DocumentSymbolParams(document)
    )
    assert isinstance(symbol, types.SymbolInformation if bare else types.DocumentSymbol)
    hover = await client.text_document_hover_async(types.HoverParams(document, found.range.start))
    assert "opening" in hover.contents.value
