"""Which function answers which message."""

from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from leadr.errors import LeadrError, NoSummaryError
from leadr.lsp import (
    actions,
    configuration,
    dismissals,
    fixes,
    flow_map,
    hover,
    outline,
    params,
    repeats,
    summaries,
    sync,
)
from leadr.lsp.commands import Command
from leadr.lsp.progress import CLIENT_TOKEN
from leadr.lsp.server import Server

Handler = Callable[[Server, Any], Any]

STANDARD: dict[str, Handler] = {
    types.INITIALIZE: configuration.initialize,
    types.INITIALIZED: configuration.initialized,
    types.SHUTDOWN: Server.wind_up,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: configuration.did_change_configuration,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: configuration.did_change_folders,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: configuration.did_change_watched_files,
    types.TEXT_DOCUMENT_DID_OPEN: sync.did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: sync.did_change,
    types.TEXT_DOCUMENT_DID_SAVE: sync.did_save,
    types.TEXT_DOCUMENT_DID_CLOSE: sync.did_close,
    types.TEXT_DOCUMENT_CODE_ACTION: actions.code_actions,
    types.TEXT_DOCUMENT_HOVER: hover.hover,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: outline.document_symbols,
    types.TEXT_DOCUMENT_CODE_LENS: summaries.code_lenses,
    types.WINDOW_WORK_DONE_PROGRESS_CANCEL: repeats.cancel,
}

OPTIONS = {types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions(actions.KINDS)}

OWN_REQUESTS: dict[str, tuple[Handler, type]] = {
    "leadr/map": (flow_map.flow_map, params.DocumentParams),
    "leadr/move": (flow_map.move, params.MoveParams),
    "leadr/summarize": (summaries.summary_data, params.SummaryParams),
}

COMMANDS: dict[str, tuple[Callable[[Server, Any], Awaitable[object]], type]] = {
    Command.SHOW_SUMMARY: (summaries.show_summary, params.SummaryParams),
    Command.INSERT_SUMMARY: (summaries.insert_summary, params.SummaryParams),
    Command.SHOW_OUTLINE: (outline.show_outline, params.DocumentParams),
    Command.FIND_REPEATS: (repeats.find_repeats, params.RangeParams),
    Command.SHOW_RELATED: (fixes.show_related, params.FindingParams),
    Command.DISMISS: (dismissals.dismiss, params.FindingParams),
    Command.UNDO_DISMISSALS: (dismissals.undo_dismissals, params.UndoParams),
    Command.TURN_RULE_OFF: (dismissals.turn_rule_off, params.RuleParams),
    Command.CHECK: (actions.check, params.DocumentParams),
}


def build_server() -> Server:
    server = Server()
    for method, handler in STANDARD.items():
        server.handle(method, handler, OPTIONS.get(method))
    for method, (handler, params_type) in OWN_REQUESTS.items():
        server.handle(method, handler)
        server.protocol.params_types[method] = params_type
    server.handle(types.WORKSPACE_EXECUTE_COMMAND, _execute)
    # pygls advertises the commands that it finds here.
    server.protocol.fm.commands.update(COMMANDS)
    return server


async def _execute(server: Server, request: types.ExecuteCommandParams) -> object:
    if request.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"Unknown command: {request.command}")
    handler, params_type = COMMANDS[request.command]
    argument = server.protocol.structure(next(iter(request.arguments or ()), None), params_type)
    CLIENT_TOKEN.set(request.work_done_token)
    try:
        return await handler(server, argument)
    except LeadrError as error:
        # Editors hide a failed request in a log, or show it as a fault with its code.
        kind = types.MessageType
        server.tell(str(error), kind.Info if isinstance(error, NoSummaryError) else kind.Warning)
        return None
