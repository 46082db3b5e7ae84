import * as vscode from "vscode";
import { withoutLinks } from "./wording";

export const SHOW_LOG: vscode.Command = { title: "Show Log", command: "leadr.showLog" };
export const RESTART: vscode.Command = { title: "Restart", command: "leadr.restart" };

export function openSetting(name: string): vscode.Command {
  return { title: "Open Settings", command: "workbench.action.openSettings", arguments: [name] };
}

/** Shows a message whose buttons run commands, and does not wait for an answer. */
export function notify(
  level: "info" | "warning" | "error",
  message: string,
  ...buttons: vscode.Command[]
): void {
  const show = {
    info: vscode.window.showInformationMessage,
    warning: vscode.window.showWarningMessage,
    error: vscode.window.showErrorMessage,
  }[level];
  void show(withoutLinks(message), {}, ...buttons).then(
    (chosen) =>
      chosen &&
      vscode.commands.executeCommand(chosen.command, ...((chosen.arguments ?? []) as unknown[])),
  );
}
