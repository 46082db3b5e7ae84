"""How settings and workspace folders arrive from the editor."""

import asyncio

from lsprotocol import types

from leadr.lsp import diagnostics
from leadr.lsp.editor_settings import SECTION, from_change, from_options
from leadr.lsp.server import Server, path_of
from leadr.workspace.config import WATCHED_NAMES

# Work starts without the editor's settings if it takes longer than this to send them.
PATIENCE_SECONDS = 2


def initialize(server: Server, params: types.InitializeParams) -> None:
    server.client_name = params.client_info.name if params.client_info else ""
    server.settings.initial = from_options(params.initialization_options)
    uris = [folder.uri for folder in params.workspace_folders or ()]
    _add_folders(server, uris or [server.workspace.root_uri or ""])
    if not server.supports("workspace.configuration"):
        server.settings.known.set()


def initialized(server: Server, _: types.InitializedParams) -> None:
    server.spawn(_register(server))
    _reload(server)
    if not server.settings.known.is_set():
        asyncio.get_running_loop().call_later(PATIENCE_SECONDS, _stop_waiting, server)


def did_change_configuration(server: Server, params: types.DidChangeConfigurationParams) -> None:
    server.settings.pushed = from_change(params.settings)
    _reload(server)


def did_change_folders(server: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    for folder in params.event.removed:
        server.settings.folders.pop(folder.uri, None)
    _add_folders(server, [folder.uri for folder in params.event.added])
    _reload(server)


def did_change_watched_files(server: Server, _: types.DidChangeWatchedFilesParams) -> None:
    _apply(server)


def _add_folders(server: Server, uris: list[str]) -> None:
    server.settings.folders |= {uri: path for uri in uris if (path := path_of(uri))}


def _reload(server: Server) -> None:
    if server.supports("workspace.configuration"):
        server.spawn(_pull(server))
    else:
        _apply(server)


async def _pull(server: Server) -> None:
    scopes = [(None, None), *server.settings.folders.items()]
    items = [types.ConfigurationItem(scope_uri=uri, section=SECTION) for uri, _ in scopes]
    answers = await server.ask(types.WORKSPACE_CONFIGURATION, types.ConfigurationParams(items))
    if isinstance(answers, list):
        server.settings.pulled = dict(zip((path for _, path in scopes), answers, strict=False))
    _apply(server)


def _stop_waiting(server: Server) -> None:
    if not server.settings.known.is_set():
        _apply(server)


def _apply(server: Server) -> None:
    server.settings.known.set()
    # A mistake is reported when it is made, also with no document open.
    for folder in server.settings.folders.values() or [None]:
        for warning in server.settings.config_in(folder).warnings:
            server.tell_once(warning)
    diagnostics.refresh(server)
    switched = (
        draft.published
        and draft.published.settings.code_lens != server.config(draft).settings.code_lens
        for draft in server.drafts.values()
    )
    if server.supports("workspace.code_lens.refresh_support") and any(switched):
        server.spawn(_refresh_lenses(server))


async def _refresh_lenses(server: Server) -> None:
    await server.ask(types.WORKSPACE_CODE_LENS_REFRESH)


async def _register(server: Server) -> None:
    registrations = []
    if server.supports("workspace.did_change_watched_files.dynamic_registration"):
        method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        watchers = [types.FileSystemWatcher(f"**/{name}") for name in WATCHED_NAMES]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        registrations.append(types.Registration(method, method, options))
    if server.supports("workspace.did_change_configuration.dynamic_registration"):
        method = types.WORKSPACE_DID_CHANGE_CONFIGURATION
        registrations.append(types.Registration(method, method))
    if registrations:
        await server.ask(types.CLIENT_REGISTER_CAPABILITY, types.RegistrationParams(registrations))
