// A newcomer's first session, in order: each test starts where the one before it ended.

import assert from "node:assert/strict";
import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { DATA, eventually, ROOT, Workbench, writeJson } from "./workbench.mjs";

const WHEELS = path.join(homedir(), "wheels");
const MACHINE_SETTINGS = path.join(DATA, "Machine/settings.json");
const RAN = path.join(homedir(), "the-workspaces-program-ran");

const code = new Workbench();
after(() => code.stop());

let broken = false;
function step(name, body) {
  test(name, async (context) => {
    assert.ok(!broken, "An earlier step failed.");
    broken = true;
    try {
      await body();
      broken = false;
    } finally {
      if (broken) await code.page?.screenshot({ path: path.join(ROOT, ".tools/vscode.png") });
      if (broken) context.diagnostic(`See .tools/vscode.png. The log ends: ${log().slice(-3000)}`);
    }
  });
}

function log() {
  const folder = path.join(DATA, "logs");
  const files = fs
    .readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith("leadr.log"));
  return files.map((file) => fs.readFileSync(path.join(folder, file), "utf8")).join("");
}

/** The server in the extension's own environment, which lies in this test's temporary folder. */
function serverProcess() {
  const isServer = (pid) => {
    try {
      const command = fs.readFileSync(`/proc/${pid}/cmdline`, "utf8");
      return command.includes(DATA) && command.includes("leadr-lsp");
    } catch {
      return false;
    }
  };
  const found = fs.readdirSync("/proc").filter(isServer);
  assert.equal(found.length, 1);
  return Number(found[0]);
}

const press = async (notification, name) =>
  eventually(async () =>
    (await code.notification(notification))
      .getByRole("button", { name, exact: true })
      .click({ timeout: 10_000 }),
  );
const textMatches = (pattern) => eventually(async () => assert.match(await code.text(), pattern));
const row = (map, text) => map.locator(".row", { hasText: text }).first();
const selected = (map, text) =>
  map.locator('.row[aria-selected="true"]', { hasText: text }).waitFor();

step("an untrusted workspace cannot choose the server, so installing is offered", async () => {
  fs.mkdirSync(".venv/bin", { recursive: true });
  for (const program of [".venv/bin/leadr-lsp", "../elsewhere"]) {
    fs.writeFileSync(program, `#!/bin/sh\ntouch '${RAN}'\necho 'Out of order' >&2\n`, {
      mode: 0o755,
    });
  }
  writeJson(".vscode/settings.json", { "leadr.serverPath": path.resolve("../elsewhere") });
  writeJson(MACHINE_SETTINGS, { "leadr.pythonPath": "/bin/false" });
  fs.mkdirSync(WHEELS);
  const env = { PIP_CONFIG_FILE: "/dev/null", PIP_NO_INDEX: "1", PIP_FIND_LINKS: WHEELS };
  await code.start({ file: "draft.md", env, window: { viewport: { width: 1800, height: 1100 } } });
  await code.status("leadr: install").waitFor();
  assert.ok(!fs.existsSync(RAN));
});

step("without Python, the message says what to install", async () => {
  await press("leadr needs its server", "Install");
  await code.notification("needs Python 3.11 or newer");
});

step("a failed install says why", async () => {
  writeJson(MACHINE_SETTINGS, {});
  // VS Code notices the file in its own time, and until then Python is still missing.
  await eventually(async () => {
    if (!log().includes("-m venv")) await press("needs Python 3.11 or newer", "Try Again");
    await eventually(() => assert.match(log(), /-m venv/), 10_000);
  });
  await code.notification(/could not be installed.*No matching distribution/);
});

step("one click installs the server that the extension carries", async () => {
  fs.rmdirSync(WHEELS);
  fs.symlinkSync(path.join(ROOT, ".tools/wheels"), WHEELS);
  await press("could not be installed", "Try Again");
  await eventually(() =>
    assert.match(log(), /Using the server from the extension's own environment/),
  );
  await code.command("Notifications: Clear All Notifications");
});

step("a finding appears, with the severity that the project's file sets", async () => {
  await code.status("leadr: 2 findings").waitFor();
  await code.page.locator(".squiggly-warning").first().waitFor();
});

step("a setting overrides the project's file until it is removed", async () => {
  writeJson(".vscode/settings.json", { "leadr.rules.repetition": "off" });
  await code.status("leadr: no findings").waitFor();
  writeJson(".vscode/settings.json", {});
  await code.status("leadr: 2 findings").waitFor();
});

step("a dismissal holds, and a crashed server is restarted", async () => {
  await code.goTo(23, 55);
  await code.codeAction("Dismiss this");
  await code.status("leadr: 1 finding").waitFor();
  const crashed = serverProcess();
  process.kill(crashed, "SIGKILL");
  await code.notification("has been restarted");
  await eventually(() => assert.notEqual(serverProcess(), crashed));
  await code.status("leadr: 1 finding").waitFor();
  await code.command("Notifications: Clear All Notifications");
});

let map;

step("the flow map shows sections, paragraphs and findings, and follows the cursor", async () => {
  await code.command("leadr: Show Flow Map");
  map = await code.webview(".row");
  await row(map, "Collecting rain").waitFor();
  await row(map, "says again what line 8").waitFor();
  assert.equal(await map.locator(".row.paragraph").count(), 7);
  assert.equal(await map.locator(".row .band").count(), 21);
  await code.goTo(18);
  await selected(map, "Sharing it out");
});

step("a fix applies, and the map drops the finding", async () => {
  await code.goTo(15, 60);
  await code.codeAction("Remove this sentence");
  await textMatches(/every autumn\. A wire cage/);
  await code.status("leadr: no findings").waitFor();
  await map.locator(".row.finding").waitFor({ state: "detached" });
});

step("the map follows typing, and shows markup as text", async () => {
  await code.goTo(1);
  await code.page.keyboard.press("Control+End");
  await code.page.keyboard.press("Enter");
  await code.page.keyboard.insertText("We label each can `<b>full</b>` when it is.");
  await selected(map, "We label each can <b>full</b> when it is.");
  assert.equal(await map.locator("b").count(), 0);
});

step("a click in the map goes to the text", async () => {
  await map.locator(".row.paragraph").nth(2).click();
  await code.status("Ln 12, Col 1").waitFor();
});

step("dragging a section moves it, and one undo puts it back", async () => {
  const before = await code.text();
  await row(map, "Sharing it out").hover();
  await code.page.mouse.down();
  await row(map, "Collecting rain").hover({ position: { x: 200, y: 4 }, force: true });
  await map.locator(".drop-line").waitFor();
  await code.page.mouse.up();
  await textMatches(
    /March\. ## Sharing it out .* when it is\. ## Collecting rain .* job quick\.\s*$/,
  );
  await code.status("Ln 6, Col 1").waitFor();
  await code.page.keyboard.press("Control+z");
  await eventually(async () => assert.equal(await code.text(), before));
  await map.locator(".row.section").nth(1).filter({ hasText: "Collecting rain" }).waitFor();
});

step("the keyboard opens a paragraph, moves it and goes to a sentence", async () => {
  await code.goTo(12);
  await map.locator(".row.paragraph").nth(2).and(map.locator('[aria-selected="true"]')).waitFor();
  const list = map.locator(".list");
  await list.press("Alt+ArrowUp");
  await textMatches(/## Collecting rain Three tanks .* together\. The roof/);
  await map.locator(".row.paragraph").nth(1).and(map.locator('[aria-selected="true"]')).waitFor();
  await list.press("ArrowRight");
  await row(map, "A short pipe joins them").waitFor();
  // The editor's cursor, which the map follows, may still be on its way.
  await eventually(async () => {
    await list.press("Home");
    for (let rows = 0; rows < 5; rows++) await list.press("ArrowDown");
    await map
      .locator('.row[aria-selected="true"]', { hasText: "Each tank holds" })
      .waitFor({ timeout: 5000 });
  });
  await list.press("Enter");
  await code.status("Ln 8, Col 57").waitFor();
});

step("key sentences are highlighted until toggled off", async () => {
  const marks = code.page.locator('.view-overlays [class*="TextEditorDecorationType"]');
  await code.command("leadr: Highlight Key Sentences");
  await marks.first().waitFor();
  await code.command("leadr: Highlight Key Sentences");
  await marks.first().waitFor({ state: "detached" });
});

step("a summary is previewed, shortened, copied and inserted", async () => {
  await code.codeAction(/Summarize section(?! and)/);
  const summary = await code.webview(".sentences li");
  await summary.getByText("Summary of “Collecting rain”").waitFor();
  const sentences = summary.locator(".sentences .text");
  const count = await sentences.count();
  await summary.getByRole("button", { name: "Shorter" }).click();
  await eventually(async () => assert.equal(await sentences.count(), count - 1));
  const text = (await sentences.allTextContents()).join(" ");

  await summary.getByRole("button", { name: "Copy" }).click();
  await eventually(async () =>
    assert.equal(await code.page.evaluate("navigator.clipboard.readText()"), text),
  );

  await summary.getByRole("button", { name: "Insert" }).click();
  await textMatches(/## Collecting rain <!-- leadr:summary -->.*<!-- \/leadr:summary -->/);
  const inserted = /leadr:summary -->(.*)<!-- \/leadr/.exec(await code.text())[1];
  assert.equal(inserted.trim(), text);
});

step("the walkthrough opens the example draft", async () => {
  await code.command("View: Focus First Editor Group");
  await code.command("Welcome: Open Walkthrough");
  await code.find(".quick-input-list .monaco-list-row", "Get started with leadr").click();
  await code.page.getByRole("button", { name: "Open the Example Draft" }).click();
  const [title] = fs.readFileSync(path.join(ROOT, "examples/draft.md"), "utf8").split("\n");
  await eventually(async () => assert.ok((await code.text()).startsWith(title)));
});

step(
  "once trusted, the workspace's server is used, and its failure to start is explained",
  async () => {
    assert.ok(!fs.existsSync(RAN));
    await code.status("Restricted Mode").click();
    await code.page
      .locator(".workspace-trust-editor")
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await eventually(() =>
      assert.match(log(), /\.venv\/bin\/leadr-lsp did not start.*Out of order/),
    );
    await code.notification(/did not start.*Out of order/);
    assert.ok(fs.existsSync(RAN));
  },
);
