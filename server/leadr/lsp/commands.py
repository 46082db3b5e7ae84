"""The names of the commands, and the code actions that run them."""

from enum import StrEnum

from lsprotocol import types

from leadr.lsp.draft import Reading


class Command(StrEnum):
    SHOW_SUMMARY = "leadr.showSummary"
    INSERT_SUMMARY = "leadr.insertSummary"
    SHOW_OUTLINE = "leadr.showOutline"
    FIND_REPEATS = "leadr.findRepeats"
    SHOW_RELATED = "leadr.showRelated"
    DISMISS = "leadr.dismiss"
    UNDO_DISMISSALS = "leadr.undoDismissals"
    TURN_RULE_OFF = "leadr.turnRuleOff"
    CHECK = "leadr.check"

    def call(self, title: str, uri: str, **argument: object) -> types.Command:
        return types.Command(title=title, command=self, arguments=[{"uri": uri, **argument}])

    def action(self, title: str, reading: Reading, **argument: object) -> types.CodeAction:
        """A `refactor`, as VS Code's light bulb does not list `source` actions."""
        command = self.call(title, reading.uri, **argument)
        return types.CodeAction(title, kind=types.CodeActionKind.Refactor, command=command)
