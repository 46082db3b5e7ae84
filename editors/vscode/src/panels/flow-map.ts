/** Feeds the flow map's webview, and carries out its jumps and moves. */

import * as vscode from "vscode";
import { nameOf, reveal, toEditorRange, toPlainPosition } from "../documents";
import type { CurrentEditor } from "../documents";
import type { FromMap, Ready, ToMap } from "../messages";
import { notify } from "../notifications";
import type { FlowMap, Move } from "../protocol";
import { Refresher } from "../refresher";
import type { Server } from "../server/server";
import { reasonOf } from "../wording";
import { Page } from "./page";

export class FlowMapPanel implements vscode.Disposable {
  private shown: { document: vscode.TextDocument; map: FlowMap } | undefined;
  private moving = false;
  private readonly page: Page<ToMap, FromMap | Ready>;
  private readonly refresher: Refresher;
  private readonly listeners: vscode.Disposable;

  constructor(
    extension: vscode.Uri,
    private readonly server: Server,
    private readonly current: CurrentEditor,
  ) {
    const document = () => current.editor?.document;
    this.page = new Page("map", extension, (message) => this.receive(message));
    this.refresher = new Refresher(server, document, () => this.refresh());
    this.listeners = vscode.Disposable.from(
      this.refresher,
      current.onDidChange(() => this.refresher.now()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      vscode.window.registerWebviewPanelSerializer("leadr.map", {
        deserializeWebviewPanel: (panel) => {
          this.page.adopt(panel);
          return Promise.resolve();
        },
      }),
    );
  }

  show(): void {
    this.page.open(this.current.editor);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private async refresh(): Promise<void> {
    if (!this.page.isVisible) return;
    const editor = this.current.editor;
    if (!editor) {
      this.explain("Open a draft to see how it flows.");
      return;
    }
    const { document } = editor;
    if (document !== this.shown?.document) this.explain(`Reading ${nameOf(document)}…`);
    try {
      const map = await this.server.request("leadr/map", { uri: document.uri.toString() });
      if (map.notice) throw new Error(map.notice);
      this.shown = { document, map };
      const cursor = toPlainPosition(editor.selection.active);
      this.page.post({ type: "map", name: nameOf(document), map, cursor });
    } catch (error) {
      this.explain(reasonOf(error));
    }
  }

  /** After an edit the old map's ranges are wrong, so the cursor waits for the new map. */
  private follow(editor: vscode.TextEditor): void {
    const { document } = editor;
    if (document !== this.shown?.document || document.version !== this.shown.map.version) return;
    this.page.post({ type: "cursor", cursor: toPlainPosition(editor.selection.active) });
  }

  private async receive(message: FromMap | Ready): Promise<void> {
    if (message.type === "ready") return this.refresher.now();
    if (!this.shown) return;
    const { document } = this.shown;
    if (message.type === "reveal") return reveal(document, message.range, message.takeFocus);
    // A key held down repeats its move before the map has caught up.
    if (this.moving) return;
    this.moving = true;
    try {
      await this.move(document, message.move, message.takeFocus);
    } catch (error) {
      notify("warning", `Nothing was moved. ${reasonOf(error)}`);
    } finally {
      this.moving = false;
    }
  }

  private async move(document: vscode.TextDocument, move: Move, takeFocus: boolean): Promise<void> {
    const uri = document.uri.toString();
    const { edits } = await this.server.request("leadr/move", { uri, ...move });
    const edit = new vscode.WorkspaceEdit();
    for (const { range, newText } of edits)
      edit.replace(document.uri, toEditorRange(range), newText);
    if (document.version !== move.version || !(await vscode.workspace.applyEdit(edit))) {
      throw new Error("The text has changed, or is read-only.");
    }
    await this.refresher.now();
    const [start, end] = move.paragraphs;
    const moved =
      this.shown?.map.paragraphs[move.before < start ? move.before : move.before - (end - start)];
    if (moved) await reveal(document, moved.range, takeFocus);
  }

  private explain(text: string): void {
    this.shown = undefined;
    this.page.post({ type: "notice", text });
  }
}
