// Fills dist/ with all that the extension runs or shows, but for the wheel.

import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
const common = { bundle: true, minify: true, logLevel: "warning" };
await build({
  ...common,
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
await build({
  ...common,
  entryPoints: { map: "webview/map/main.ts", summary: "webview/summary/main.ts" },
  outdir: "dist/webview",
  target: "chrome122",
});
cpSync("../../examples/draft.md", "dist/draft.md");
cpSync("../../LICENSE", "LICENSE");
cpSync("../../docs/images", "dist/images", { recursive: true });
