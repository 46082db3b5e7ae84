import type { FromMap, FromSummary, Ready } from "../src/messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromMap | FromSummary | Ready): void;
  getState(): unknown;
  setState(state: unknown): void;
};

/** The extension, as seen from a webview. */
export const host = acquireVsCodeApi();
