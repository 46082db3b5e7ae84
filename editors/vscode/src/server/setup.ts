/** Finds a server for this window, and installs one when asked. */

import { mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import { reasonOf } from "../wording";
import { notify, SHOW_LOG, openSetting } from "../notifications";
import { Environment } from "./environment";
import { locateServer, pythonCandidates, SetupError } from "./locate";
import type { Located, Surroundings } from "./locate";

const TRY_AGAIN = { title: "Try Again", command: "leadr.installServer" };

export class Setup {
  /** A folder of the extension's own, in which its programs run. */
  readonly storage: string;
  private readonly environment: Environment;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    mkdirSync(this.storage, { recursive: true });
    const wheels = context.asAbsolutePath("dist/wheel");
    this.environment = new Environment(this.storage, path.join(wheels, ...readdirSync(wheels)));
  }

  locate(): Located | undefined {
    const own = this.environment.isCurrent ? this.environment.folder : undefined;
    return locateServer(setting("serverPath"), own, surroundings());
  }

  offerInstall(): void {
    notify(
      "info",
      "leadr needs its server. It comes with this extension, and installing it downloads the " +
        "Python packages that it uses into a private folder. Your text never leaves this machine.",
      { title: "Install", command: "leadr.installServer" },
      openSetting("leadr.serverPath"),
    );
  }

  /** Shows its progress, and any failure. */
  install(): Thenable<void> {
    const location = vscode.ProgressLocation.Notification;
    const options = { location, title: "Installing leadr", cancellable: true };
    return vscode.window.withProgress(options, async (progress, token) => {
      const abort = new AbortController();
      token.onCancellationRequested(() => abort.abort());
      try {
        await this.environment.install(pythonCandidates(setting("pythonPath"), surroundings()), {
          signal: abort.signal,
          log: (line) => this.log.info(line),
          report: (message) => progress.report({ message }),
        });
      } catch (error) {
        if (!token.isCancellationRequested) this.explain(error);
      }
    });
  }

  private explain(error: unknown): void {
    this.log.error(reasonOf(error));
    if (error instanceof SetupError) {
      notify("error", error.message, TRY_AGAIN, openSetting("leadr.pythonPath"));
    } else {
      const advice = "Check the network connection and pip's settings, then try again.";
      const message = `leadr could not be installed. ${advice} The cause: ${reasonOf(error)}`;
      notify("error", message, TRY_AGAIN, SHOW_LOG);
    }
  }
}

function setting(name: string): string {
  const value = vscode.workspace.getConfiguration("leadr").get(name);
  return typeof value === "string" ? value : "";
}

function surroundings(): Surroundings {
  return {
    folders: (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
    trusted: vscode.workspace.isTrusted,
    searchPath: process.env.PATH ?? "",
  };
}
