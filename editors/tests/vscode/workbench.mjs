// VS Code (code-server in Chromium) with the packaged extension installed. Run it in sandbox.sh.

import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, openSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../../..");
export const DATA = path.join(homedir(), "vscode");
const ADDRESS = "127.0.0.1:8123";
// Only a failure waits this long. On a busy machine, making an environment takes minutes.
export const PATIENCE = 300_000;

const QUIET = {
  "[markdown]": { "editor.wordWrap": "off" },
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};

export function launchBrowser() {
  return chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--disable-gpu", "--disable-background-networking"],
    timeout: PATIENCE,
  });
}

/** Tries until `attempt` no longer throws, and returns what it gave. */
export async function eventually(attempt, patience = PATIENCE) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(200);
    }
  }
}

export function writeJson(file, value) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(value));
}

export class Workbench {
  async start({ file, settings = {}, env = {}, flags = [], window = {} }) {
    writeJson(path.join(DATA, "User/settings.json"), { ...QUIET, ...settings });
    const bin = path.join(ROOT, ".tools/code/bin");
    // A Python without leadr, as a newcomer has.
    const python = path.dirname(realpathSync(path.join(ROOT, ".venv/bin/python")));
    const { HOME, TMPDIR, LC_ALL } = process.env;
    const PATH = [bin, python, "/usr/bin", "/bin"].join(":");
    // Without VSCODE_CLI, extensions get a login shell's environment instead of this one.
    env = { HOME, TMPDIR, LC_ALL, PATH, VSCODE_CLI: "1", EXTENSIONS_GALLERY: "{}", ...env };
    const program = path.join(bin, "code-server");
    const folders = ["--user-data-dir", DATA, "--extensions-dir", path.join(DATA, "extensions")];
    const vsix = path.join(ROOT, "editors/vscode/leadr.vsix");
    execFileSync(program, [...folders, "--install-extension", vsix], { env });

    const serving = [
      "--bind-addr",
      ADDRESS,
      "--auth",
      "none",
      "--disable-telemetry",
      "--disable-update-check",
    ];
    const log = openSync(path.join(ROOT, ".tools/code-server.log"), "w");
    this.server = spawn(program, [...folders, ...serving, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", log, log],
    });
    this.server.unref();
    // It leads a process group, so its extension host and leadr's server go with it.
    process.on("exit", () => process.kill(-this.server.pid, "SIGKILL"));
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

    this.browser = await launchBrowser();
    this.page = await this.browser.newPage({
      viewport: { width: 1400, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...window,
    });
    this.page.setDefaultTimeout(PATIENCE);
    await eventually(() => fetch(`http://${ADDRESS}/healthz`));
    await this.page.goto(`http://${ADDRESS}/?folder=${process.cwd()}`);
    await eventually(async () => {
      await this.page.getByRole("treeitem", { name: file }).dblclick();
      await this.page.locator(".view-line").first().waitFor({ timeout: 20_000 });
    });
  }

  async stop() {
    await this.browser?.close();
  }

  /** The palette closes if something else takes the focus, so each try starts afresh. */
  async palette(text, entry) {
    await eventually(async () => {
      const options = { timeout: 20_000 };
      const input = this.page.locator(".quick-input-box input");
      await this.page.keyboard.press("F1");
      await input.fill(text, options);
      await this.find(".quick-input-list .monaco-list-row", entry).click(options);
    });
  }

  command(title) {
    return this.palette(`>${title}`, title);
  }

  async goTo(line, column = 1) {
    await this.command("View: Focus First Editor Group");
    await this.palette(`:${line}:${column}`, `line ${line}`);
    await this.status(`Ln ${line}, Col ${column}`).waitFor();
  }

  /** Opens the light bulb's menu, and returns the entry with this title. */
  openActions(title) {
    return eventually(async () => {
      if (await this.find(".action-widget").isVisible()) await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      const entry = this.find(".action-widget .monaco-list-row", title);
      await entry.waitFor({ timeout: 15_000 });
      return entry;
    });
  }

  async codeAction(title) {
    const entry = await this.openActions(title);
    const focused = () => entry.evaluate((row) => row.classList.contains("focused"));
    for (let step = 0; step < 30 && !(await focused()); step++)
      await this.page.keyboard.press("ArrowDown");
    await this.page.keyboard.press("Enter");
  }

  find(selector, hasText) {
    return this.page.locator(selector, { hasText }).first();
  }

  status(text) {
    return this.find(".statusbar-item", text);
  }

  /** Toasts hide themselves after a while, but the notification centre keeps them. */
  notification(text) {
    return eventually(async () => {
      const item = this.find(".notification-list-item:visible", text);
      if (
        !(await item.isVisible()) &&
        !(await this.find(".notifications-center.visible").isVisible())
      ) {
        await this.page.locator('[id="status.notifications"]').click({ timeout: 5000 });
      }
      await item.waitFor({ timeout: 5000 });
      return item;
    });
  }

  /** The page of the webview that holds `selector`. */
  webview(selector) {
    return eventually(async () => {
      for (const frame of this.page.frames().slice(1)) {
        if (await frame.locator(selector).first().isVisible()) return frame;
      }
      throw new Error(`No webview shows ${selector}.`);
    });
  }

  /** What the first editor shows, on one line. */
  async text() {
    const lines = await this.page
      .locator(".editor-group-container")
      .first()
      .locator(".view-line")
      .evaluateAll((all) => all.map((line) => [line.offsetTop, line.textContent]));
    const inOrder = lines.sort(([one], [other]) => one - other).map(([, text]) => text);
    return inOrder.join(" ").replace(/\s+/g, " ");
  }
}
