// Fills dist/ with all that the extension runs or shows, but for the wheel.

import { cpSync, readFileSync, rmSync } from "node:fs";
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
const { walkthroughs } = JSON.parse(readFileSync("package.json", "utf8")).contributes;
for (const image of walkthroughs[0].steps.flatMap(({ media }) => Object.values(media.image))) {
  cpSync(image.replace("dist/", "../../docs/"), image);
}
