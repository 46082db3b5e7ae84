// Builds the leadr wheel into dist/, and packs the extension as leadr.vsix.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { createVSIX } from "@vscode/vsce";

const python = process.env.PYTHON ?? "../../.venv/bin/python";
const pipWheel = [
  "-m",
  "pip",
  "wheel",
  "--quiet",
  "--no-deps",
  "--wheel-dir",
  "dist/wheel",
  "../..",
];
execFileSync(python, pipWheel, { stdio: "inherit" });

// An extension's page can show only images that are served over HTTPS, so without an address for
// docs/images it goes without them.
const address = process.env.LEADR_IMAGES_URL;
const page = readFileSync("README.md", "utf8").replace(
  /^!\[(.*)\]\(\.\.\/\.\.\/docs\/images\/(.*)\)\n/gm,
  (_, description, file) => (address ? `![${description}](${address}/${file})\n` : ""),
);
writeFileSync("dist/README.md", page);

await createVSIX({
  packagePath: "leadr.vsix",
  readmePath: "dist/README.md",
  dependencies: false,
  allowMissingRepository: true,
});
