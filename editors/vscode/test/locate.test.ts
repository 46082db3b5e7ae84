import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { locateServer, pythonCandidates } from "../src/server/locate";

const root = mkdtempSync(path.join(tmpdir(), "leadr locate "));
after(() => rmSync(root, { recursive: true }));

function program(name: string, mode = 0o755): string {
  const file = path.join(root, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, "", { mode });
  return file;
}

const chosen = program("chosen/leadr-lsp");
const inWorkspace = program("project/.venv/bin/leadr-lsp");
const onPath = program("project-tools/leadr-lsp");
const own = program("own/bin/leadr-lsp");
const ownFolder = path.join(root, "own");
const around = {
  folders: [path.join(root, "project")],
  trusted: true,
  searchPath: path.dirname(onPath),
};
const untrusted = { ...around, trusted: false };

test("the order is the setting, the workspace, PATH, then the extension's environment", () => {
  const nowhere = { folders: [], trusted: true, searchPath: "" };
  assert.equal(locateServer(chosen, ownFolder, around)?.program, chosen);
  assert.equal(locateServer("", ownFolder, around)?.program, inWorkspace);
  assert.equal(locateServer("", ownFolder, { ...around, folders: [] })?.program, onPath);
  assert.equal(locateServer("", ownFolder, nowhere)?.program, own);
  assert.equal(locateServer("", undefined, nowhere), undefined);
});

test("the setting may be relative, quoted, a bare name, or start at the workspace", () => {
  for (const setting of [
    ".venv/bin/leadr-lsp",
    "${workspaceFolder}/.venv/bin/leadr-lsp",
    ` "${inWorkspace}" `,
  ]) {
    assert.equal(locateServer(setting, undefined, around)?.program, inWorkspace);
  }
  assert.equal(locateServer("leadr-lsp", undefined, around)?.program, onPath);
});

test("a setting that is not a program is an error, though another server is at hand", () => {
  for (const setting of [path.join(root, "absent"), root, program("plain-file", 0o644)]) {
    assert.throws(
      () => locateServer(setting, ownFolder, around),
      /leadr.serverPath is .* not a program/,
    );
  }
});

test("nothing inside an untrusted workspace is chosen, whatever points to it", () => {
  const activated = [path.dirname(inWorkspace), untrusted.searchPath].join(path.delimiter);
  assert.equal(
    locateServer("", undefined, { ...untrusted, searchPath: activated })?.program,
    onPath,
  );
  assert.throws(
    () => locateServer(".venv/bin/leadr-lsp", undefined, untrusted),
    /Trust the workspace/,
  );
  const searchPath = path.dirname(program("project/.venv/bin/python3"));
  assert.equal(pythonCandidates("", { ...around, searchPath }).length, 1);
  assert.deepEqual(pythonCandidates("", { ...untrusted, searchPath }), []);
});

test("a relative folder on PATH is passed over", () => {
  const searchPath = path.relative(process.cwd(), around.searchPath);
  assert.equal(locateServer("", undefined, { ...untrusted, searchPath }), undefined);
});
