/** Which documents leadr reads, and which of them the writer is working on. */

import path from "node:path";
import * as vscode from "vscode";
import { activationEvents } from "../package.json";
import type { Position, Range } from "./protocol";

export const LANGUAGES = activationEvents
  .filter((event) => event.startsWith("onLanguage:"))
  .map((event) => event.slice("onLanguage:".length));

export const SELECTOR = ["file", "untitled"].flatMap((scheme) =>
  LANGUAGES.map((language) => ({ scheme, language })),
);

export function isProse(document: vscode.TextDocument): boolean {
  return vscode.languages.match(SELECTOR, document) > 0;
}

export function nameOf(document: vscode.TextDocument): string {
  return path.basename(document.fileName);
}

/** The last editor of prose that had the focus. It stays while a panel or the terminal has it. */
export class CurrentEditor implements vscode.Disposable {
  editor: vscode.TextEditor | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(() => this.update()),
    // A change of language closes the document and opens it again.
    vscode.workspace.onDidOpenTextDocument(() => this.update()),
    vscode.workspace.onDidCloseTextDocument(() => this.update()),
  );

  constructor() {
    this.update();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private update(): void {
    const editor = [
      vscode.window.activeTextEditor,
      this.editor,
      ...vscode.window.visibleTextEditors,
    ].find((candidate) => candidate && !candidate.document.isClosed && isProse(candidate.document));
    if (editor === this.editor) return;
    this.editor = editor;
    void vscode.commands.executeCommand("setContext", "leadr.hasDocument", editor !== undefined);
    this.changed.fire();
  }
}

/** Puts the cursor at the start of the range, in the column where the document already shows. */
export async function reveal(
  document: vscode.TextDocument,
  range: Range,
  takeFocus: boolean,
): Promise<void> {
  const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
  const editor = await vscode.window.showTextDocument(document, {
    viewColumn: shown?.viewColumn ?? vscode.ViewColumn.One,
    preserveFocus: !takeFocus,
  });
  const target = toEditorRange(range);
  editor.selection = new vscode.Selection(target.start, target.start);
  editor.revealRange(target, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

export function toEditorRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** VS Code's own classes turn into other shapes as JSON. */
export function toPlainPosition({ line, character }: vscode.Position): Position {
  return { line, character };
}
