import * as vscode from "vscode";
import type { Server } from "./server/server";

// Longer than the server's usual pause, so this only matters when it does not check as you type.
const PAUSE_MS = 1000;

/** Runs `refresh` whenever what the server knows of a document may have changed, one at a time. */
export class Refresher implements vscode.Disposable {
  private running: Promise<void> | undefined;
  private again = false;
  private timer: NodeJS.Timeout | undefined;
  private readonly listeners: vscode.Disposable;

  constructor(
    server: Server,
    document: () => vscode.TextDocument | undefined,
    private readonly refresh: () => Promise<void>,
  ) {
    this.listeners = vscode.Disposable.from(
      server.onDidChangeState(() => this.now()),
      server.onDidAnalyse(({ uri }) => uri === document()?.uri.toString() && this.now()),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.document !== document() || event.contentChanges.length === 0) return;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => void this.now(), PAUSE_MS);
      }),
    );
  }

  /** Resolves once a refresh that began after this call has ended. */
  now(): Promise<void> {
    clearTimeout(this.timer);
    this.again = true;
    return (this.running ??= this.drain());
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.again = false;
    this.listeners.dispose();
  }

  private async drain(): Promise<void> {
    try {
      while (this.again) {
        this.again = false;
        await this.refresh();
      }
    } finally {
      this.running = undefined;
    }
  }
}
