/** The commands that work on a draft. Those of the server's life are in extension.ts. */

import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { toEditorRange } from "./documents";
import type { CurrentEditor } from "./documents";
import { Highlights } from "./highlights";
import { notify } from "./notifications";
import { FlowMapPanel } from "./panels/flow-map";
import { SummaryPanel } from "./panels/summary";
import type { Scope, SummaryParams } from "./protocol";
import type { Server } from "./server/server";
import { reasonOf } from "./wording";

const OPEN_EXAMPLE = { title: "Open the Example Draft", command: "leadr.openExample" };

export function registerDraftCommands(
  context: vscode.ExtensionContext,
  server: Server,
  current: CurrentEditor,
): vscode.Disposable {
  const flowMap = new FlowMapPanel(context.extensionUri, server, current);
  const summary = new SummaryPanel(context.extensionUri, server);
  const highlights = new Highlights(server, current);

  async function withEditor(act: (editor: vscode.TextEditor) => Promise<unknown>): Promise<void> {
    try {
      if (current.editor) await act(current.editor);
      else notify("info", "Open a draft first.", OPEN_EXAMPLE);
    } catch (error) {
      notify("warning", reasonOf(error));
    }
  }

  const summarize = (scope: Scope, range?: vscode.Range) =>
    withEditor((editor) => {
      const target = range ?? editor.selection;
      if (scope === "selection" && target.isEmpty) {
        throw new Error("Select the text to summarize first.");
      }
      return summary.show(editor, scope, target);
    });

  const check = ({ document }: vscode.TextEditor) =>
    server.request("workspace/executeCommand", {
      command: "leadr.check",
      arguments: [{ uri: document.uri.toString() }],
    });

  async function openExample(): Promise<void> {
    const content = await readFile(context.asAbsolutePath("dist/draft.md"), "utf8");
    const draft = await vscode.workspace.openTextDocument({ language: "markdown", content });
    await vscode.window.showTextDocument(draft, vscode.ViewColumn.One);
  }

  const register = vscode.commands.registerCommand;
  return vscode.Disposable.from(
    flowMap,
    summary,
    highlights,
    register("leadr.showFlowMap", () => flowMap.show()),
    register("leadr.summarizeSection", () => summarize("section")),
    register("leadr.summarizeSelection", () => summarize("selection")),
    register("leadr.summarizeDocument", () => summarize("document")),
    register("leadr.previewSummary", ({ scope, range }: SummaryParams) =>
      summarize(scope ?? (range ? "section" : "document"), range && toEditorRange(range)),
    ),
    register("leadr.toggleKeySentences", () => withEditor(() => highlights.toggle())),
    register("leadr.checkNow", () => withEditor(check)),
    register("leadr.openExample", openExample),
  );
}
