import * as vscode from "vscode";
import { toEditorRange } from "./documents";
import type { CurrentEditor } from "./documents";
import { keySentences } from "./key-sentences";
import { notify } from "./notifications";
import { Refresher } from "./refresher";
import type { Server } from "./server/server";
import { reasonOf } from "./wording";

/** Marks the key sentences of the current editor, and follows the typing, until toggled off. */
export class Highlights implements vscode.Disposable {
  private active: vscode.Disposable | undefined;

  constructor(
    private readonly server: Server,
    private readonly current: CurrentEditor,
  ) {}

  async toggle(): Promise<void> {
    if (this.active) {
      this.dispose();
      return;
    }
    const style = vscode.window.createTextEditorDecorationType({
      backgroundColor: new vscode.ThemeColor("leadr.keySentenceBackground"),
      // This colour exists in high-contrast themes only, which have no backgrounds.
      borderColor: new vscode.ThemeColor("contrastActiveBorder"),
      borderStyle: "solid",
      borderWidth: "0 0 1px 0",
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    });
    const document = () => this.current.editor?.document;
    // Only the command itself reports a failure: a message at each pause in typing would nag.
    const refresher = new Refresher(this.server, document, () =>
      this.mark(style).catch(() => undefined),
    );
    const following = this.current.onDidChange(() => refresher.now());
    this.active = vscode.Disposable.from(style, refresher, following);
    try {
      await this.mark(style);
    } catch (error) {
      this.dispose();
      notify("warning", reasonOf(error));
    }
  }

  dispose(): void {
    this.active?.dispose();
    this.active = undefined;
  }

  private async mark(style: vscode.TextEditorDecorationType): Promise<void> {
    const editor = this.current.editor;
    if (!editor) return;
    const map = await this.server.request("leadr/map", { uri: editor.document.uri.toString() });
    if (map.version !== editor.document.version) return;
    editor.setDecorations(
      style,
      keySentences(map).map(({ range }) => toEditorRange(range)),
    );
    if (map.notice) throw new Error(map.notice);
  }
}
