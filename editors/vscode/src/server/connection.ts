/** One server process and the language client that talks to it. It is never started twice. */

import { spawn } from "node:child_process";
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { SELECTOR } from "../documents";
import { notify } from "../notifications";
import type { Analysed, SummaryParams } from "../protocol";
import { reasonOf } from "../wording";
import { userSettings } from "./user-settings";

export class Connection {
  readonly client: lsp.LanguageClient;
  /** Resolves when the process has ended, however it did, to the likeliest cause. */
  readonly ended: Promise<string>;
  private readonly process: ChildProcessWithoutNullStreams;

  constructor(
    program: string,
    cwd: string,
    log: vscode.LogOutputChannel,
    onAnalysed: (analysed: Analysed) => void,
  ) {
    this.process = spawn(program, ["--stdio"], { cwd, windowsHide: true });
    let lastWords = "";
    createInterface(this.process.stderr).on("line", (line) => {
      log.info(line);
      lastWords = line.trim() || lastWords;
    });
    this.ended = once(this.process, "close").then(
      ([status, signal]) =>
        signal ? `it received ${signal}` : lastWords || `it ended with status ${status}`,
      reasonOf,
    );
    const streams = { reader: this.process.stdout, writer: this.process.stdin };
    this.client = new QuietClient("leadr", "leadr", () => Promise.resolve(streams), {
      documentSelector: SELECTOR,
      outputChannel: log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
        closed: () => ({ action: lsp.CloseAction.DoNotRestart, message: "The server has ended." }),
      },
      middleware,
    });
    this.client.onNotification("leadr/analysed", onAnalysed);
    this.client.onNotification(lsp.ShowMessageNotification.type, ({ type, message }) =>
      notify((["error", "warning"] as const)[type - 1] ?? "info", message),
    );
  }

  /** Rejects with the cause if the process ends first. */
  async start(): Promise<void> {
    const started = this.client.start().then(
      () => true,
      () => false,
    );
    if (await Promise.race([started, this.ended.then(() => false)])) return;
    // Closing its input lets it finish saying what is wrong, which a signal would cut short.
    this.process.stdin.end();
    throw new Error(await this.ended);
  }

  async stop(): Promise<void> {
    // The client logs a failure to shut down, and the process goes either way.
    if (this.client.isRunning()) await this.client.dispose().catch(() => undefined);
    this.process.kill();
  }
}

/** The library's own pop-ups name no remedy, so its errors go to the log alone. */
class QuietClient extends lsp.LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

const middleware: lsp.Middleware = {
  workspace: {
    // All settings go this way. One sent in `initializationOptions` could never be unset.
    configuration: ({ items }) =>
      items.map(({ scopeUri }) => {
        const scope = scopeUri ? vscode.Uri.parse(scopeUri) : null;
        return userSettings(vscode.workspace.getConfiguration(undefined, scope).inspect("leadr"));
      }),
  },
  // Light bulbs and code lenses get the same panel as the commands, not the server's plain file.
  executeCommand: (command, args, next): unknown =>
    command === "leadr.showSummary"
      ? vscode.commands.executeCommand("leadr.previewSummary", args[0] as SummaryParams)
      : next(command, args),
};
