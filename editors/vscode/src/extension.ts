import * as vscode from "vscode";
import { registerDraftCommands } from "./commands";
import { CurrentEditor, LANGUAGES } from "./documents";
import { Server } from "./server/server";
import { Setup } from "./server/setup";
import { showStatus } from "./status";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("leadr", { log: true });
  const server = (running = new Server(new Setup(context, log), log));
  const current = new CurrentEditor();
  context.subscriptions.push(
    log,
    current,
    showStatus(server, current),
    registerDraftCommands(context, server, current),
    vscode.commands.registerCommand("leadr.installServer", () => server.install()),
    vscode.commands.registerCommand("leadr.restart", () => server.restart()),
    vscode.commands.registerCommand("leadr.showLog", () => log.show()),
    // Trust opens more places in which to look for the server.
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("leadr.serverPath")) void server.restart();
      else if (event.affectsConfiguration("leadr")) void server.settingsChanged();
    }),
  );
  void vscode.commands.executeCommand("setContext", "leadr.languages", LANGUAGES);
  void server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
