import * as vscode from "vscode";
import { isProse } from "./documents";
import type { CurrentEditor } from "./documents";
import type { Analysed } from "./protocol";
import { STATE_DESCRIPTIONS } from "./server/server";
import type { Server, State } from "./server/server";
import { counted } from "./wording";

interface Look {
  text: string;
  tooltip: string;
  command: string;
}

/** The status bar item: the server's state, or else what it made of the current document. */
export function showStatus(server: Server, current: CurrentEditor): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  item.name = "leadr";
  const results = new Map<string, Analysed>();

  function update(): void {
    const document = current.editor?.document;
    const active = vscode.window.activeTextEditor?.document;
    if (!document || (active && active.uri.scheme !== "output" && !isProse(active))) {
      item.hide();
      return;
    }
    const { state } = server;
    Object.assign(
      item,
      state === "running" ? ofResult(results.get(document.uri.toString())) : ofState(state),
    );
    const needsHelp = state === "missing" || state === "failed";
    item.backgroundColor = needsHelp
      ? new vscode.ThemeColor("statusBarItem.warningBackground")
      : undefined;
    item.show();
  }

  update();
  return vscode.Disposable.from(
    item,
    current.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => results.delete(uri.toString())),
    server.onDidChangeState(() => {
      if (server.state !== "running") results.clear();
      update();
    }),
    server.onDidAnalyse((result) => {
      results.set(result.uri, result);
      update();
    }),
  );
}

function ofState(state: Exclude<State, "running">): Look {
  const text = {
    starting: "$(loading~spin) leadr: starting",
    installing: "$(loading~spin) leadr: installing",
    missing: "$(cloud-download) leadr: install",
    failed: "$(warning) leadr: stopped",
  }[state];
  const command = state === "missing" ? "leadr.installServer" : "leadr.showLog";
  return { text, tooltip: STATE_DESCRIPTIONS[state], command };
}

function ofResult(result: Analysed | undefined): Look {
  const command = "leadr.showFlowMap";
  if (!result) return { text: "$(map) leadr", tooltip: "Show the flow map", command };
  if (result.notice) {
    return { text: "$(circle-slash) leadr: not checked", tooltip: result.notice, command };
  }
  const findings = result.findings === 0 ? "no findings" : counted(result.findings, "finding");
  const tooltip = `${counted(result.words, "word")} read. Click for the flow map.`;
  return { text: `$(map) leadr: ${findings}`, tooltip, command };
}
