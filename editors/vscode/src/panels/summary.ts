/** The summary preview. It follows edits, so Insert always inserts what it shows. */

import * as vscode from "vscode";
import { nameOf, reveal, toPlainPosition } from "../documents";
import type { FromSummary, Ready, ToSummary } from "../messages";
import { notify } from "../notifications";
import type { Scope, Summary, SummaryParams } from "../protocol";
import { Refresher } from "../refresher";
import type { Server } from "../server/server";
import { tracked } from "../tracking";
import type { Span } from "../tracking";
import { reasonOf } from "../wording";
import { Page } from "./page";

interface Subject {
  document: vscode.TextDocument;
  scope: Scope;
  span: Span;
  /** Set once the writer has asked for a shorter or longer one. */
  sentences?: number;
}

export class SummaryPanel implements vscode.Disposable {
  private subject: Subject | undefined;
  private summary: Summary | undefined;
  private readonly page: Page<ToSummary, FromSummary | Ready>;
  private readonly refresher: Refresher;
  private readonly listeners: vscode.Disposable;

  constructor(
    extension: vscode.Uri,
    private readonly server: Server,
  ) {
    const document = () => this.subject?.document;
    this.page = new Page("summary", extension, (message) =>
      this.receive(message).catch((error: unknown) => notify("warning", reasonOf(error))),
    );
    this.refresher = new Refresher(server, document, () => this.refresh());
    this.listeners = vscode.Disposable.from(
      this.page,
      this.refresher,
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (document !== this.subject?.document) return;
        this.subject.span = contentChanges.reduce(tracked, this.subject.span);
      }),
      vscode.workspace.onDidCloseTextDocument((closed) => {
        if (closed === document()) this.page.dispose();
      }),
    );
  }

  show(editor: vscode.TextEditor, scope: Scope, range: vscode.Range): Promise<void> {
    const { document } = editor;
    const span: Span = [document.offsetAt(range.start), document.offsetAt(range.end)];
    this.subject = { document, scope, span };
    this.page.open(editor);
    this.page.post({ type: "notice", text: `Reading ${nameOf(document)}…` });
    return this.refresher.now();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private async refresh(): Promise<void> {
    const subject = this.subject;
    if (!subject || !this.page.isVisible) return;
    try {
      this.summary = await this.server.request("leadr/summarize", paramsOf(subject));
      const { title, sentences } = this.summary;
      const heading = `Summary of ${title === null ? `the ${subject.scope}` : `“${title}”`}`;
      this.page.post({ type: "summary", heading, name: nameOf(subject.document), sentences });
    } catch (error) {
      this.summary = undefined;
      this.page.post({ type: "notice", text: reasonOf(error) });
    }
  }

  private async receive(message: FromSummary | Ready): Promise<void> {
    if (message.type === "ready") return this.refresher.now();
    if (!this.subject || !this.summary) return;
    switch (message.type) {
      case "reveal":
        return reveal(this.subject.document, message.range, message.takeFocus);
      case "resize":
        this.subject.sentences = message.sentences;
        return this.refresher.now();
      case "copy":
        await vscode.env.clipboard.writeText(
          this.summary.sentences.map(({ text }) => text).join(" "),
        );
        this.page.post({ type: "copied" });
        return;
      case "insert":
        await this.server.request("workspace/executeCommand", {
          command: "leadr.insertSummary",
          arguments: [paramsOf(this.subject)],
        });
    }
  }
}

function paramsOf({ document, scope, span, sentences }: Subject): SummaryParams {
  const at = (offset: number) => toPlainPosition(document.positionAt(offset));
  const range = { start: at(span[0]), end: at(span[1]) };
  return { uri: document.uri.toString(), scope, range, sentences };
}
