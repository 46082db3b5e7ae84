/** A webview beside the text. Its HTML is fixed: a writer's text only ever arrives as a message. */

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

const TITLES = { map: "Flow Map", summary: "Summary" };

/** It can be opened and closed any number of times, and has one tab at most. */
export class Page<Outgoing, Incoming> implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;

  constructor(
    private readonly name: keyof typeof TITLES,
    private readonly extension: vscode.Uri,
    private readonly receive: (message: Incoming) => unknown,
  ) {}

  get isVisible(): boolean {
    return this.panel?.visible ?? false;
  }

  /** Takes the focus, so that the keyboard works in it at once. */
  open(beside: vscode.TextEditor | undefined): void {
    if (this.panel) {
      this.panel.reveal();
      return;
    }
    // "Beside" is relative to the active tab, which may be another panel and not the text.
    const { all } = vscode.window.tabGroups;
    const next = all.find((group) => beside?.viewColumn && group.viewColumn > beside.viewColumn);
    const column = next?.viewColumn ?? vscode.ViewColumn.Beside;
    this.adopt(vscode.window.createWebviewPanel(`leadr.${this.name}`, TITLES[this.name], column));
  }

  /** Fills a new tab, or one that VS Code has restored. */
  adopt(panel: vscode.WebviewPanel): void {
    this.panel?.dispose();
    this.panel = panel;
    const folder = vscode.Uri.joinPath(this.extension, "dist", "webview");
    panel.iconPath = vscode.Uri.joinPath(this.extension, "icon.png");
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage(this.receive);
    panel.webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [folder],
    };
    panel.webview.html = html(panel.webview, vscode.Uri.joinPath(folder, this.name));
  }

  post(message: Outgoing): void {
    void this.panel?.webview.postMessage(message);
  }

  dispose(): void {
    this.panel?.dispose();
  }
}

function html(webview: vscode.Webview, stem: vscode.Uri): string {
  const address = webview.asWebviewUri(stem).toString();
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `style-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
        <link rel="stylesheet" href="${address}.css">
      </head>
      <body><script nonce="${nonce}" src="${address}.js"></script></body>
    </html>`;
}
