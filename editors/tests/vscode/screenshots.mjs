// Takes the pictures in docs/images/. Run it through editors/screenshots.sh.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT, Workbench } from "./workbench.mjs";

// Each theme's name, and the class that it gives the workbench.
const THEMES = {
  light: ["Light Modern", "vs"],
  dark: ["Dark Modern", "vs-dark"],
  contrast: ["Dark High Contrast", "hc-black"],
};

copyFileSync(path.join(ROOT, "examples/draft.md"), "draft.md");
const DETOUR =
  readFileSync("draft.md", "utf8")
    .split("\n")
    .findIndex((line) => line.includes("sourdough")) + 1;
rmSync(".leadr.toml");
const fonts = path.join(process.env.XDG_CONFIG_HOME, "fontconfig");
mkdirSync(fonts, { recursive: true });
writeFileSync(
  path.join(fonts, "fonts.conf"),
  `<fontconfig><alias binding="strong"><family>sans-serif</family><prefer><family>Inter</family></prefer></alias></fontconfig>`,
);

const code = new Workbench();
try {
  await code.start({
    file: "draft.md",
    flags: ["--disable-workspace-trust"],
    env: { PATH: `${ROOT}/.tools/code/bin:${process.env.PATH}` },
    window: { viewport: { width: 1440, height: 940 } },
    settings: {
      "breadcrumbs.enabled": false,
      "editor.cursorBlinking": "solid",
      "editor.fontFamily": "JetBrains Mono",
      "editor.fontSize": 12,
      "editor.lineHeight": 20,
      "editor.minimap.enabled": false,
      "editor.occurrencesHighlight": "off",
      "editor.stickyScroll.enabled": false,
      "window.autoDetectColorScheme": false,
      "workbench.activityBar.location": "hidden",
    },
  });
  await code.command("View: Toggle Primary Side Bar Visibility");
  await code.status(/leadr: \d+ finding/).waitFor();

  await code.command("leadr: Show Flow Map");
  const map = await code.webview(".row");
  await code.page.mouse.move(720, 400);
  await code.page.mouse.down();
  await code.page.mouse.move(820, 400, { steps: 2 });
  await code.page.mouse.up();
  await map.locator(".row.paragraph").nth(5).locator(".twisty").click();
  await code.goTo(DETOUR);
  await map.locator('[aria-selected="true"].paragraph:not([aria-expanded="true"])').waitFor();
  await map.locator(".row.section", { hasText: "Loading" }).evaluate((row) => row.scrollIntoView());
  await take("flow-map", ["light", "contrast", "dark"]);

  await code.command("leadr: Highlight Key Sentences");
  await code.command("leadr: Summarize Document");
  await code.webview(".sentences li");
  await code.goTo(1);
  await take("summary", ["dark", "light"], { height: 560 });

  await code.command("leadr: Highlight Key Sentences");
  await code.command("View: Close Editors in Other Groups");
  await code.goTo(DETOUR - 1);
  await code.page.keyboard.press("F8");
  await code.find(".marker-widget").waitFor();
  await code.goTo(DETOUR, 70);
  const clip = { width: 940, y: 340, height: 500 };
  await take("finding", ["light", "dark"], clip, () => code.openActions("Dismiss"));
} finally {
  await code.page?.screenshot({ path: path.join(ROOT, ".tools/vscode.png") });
  await code.stop();
}

async function take(name, themes, clip = {}, pose = () => {}) {
  for (const theme of themes) {
    const [title, mark] = THEMES[theme];
    await code.command("Preferences: Color Theme");
    await code.page.locator(".quick-input-box input").fill(title);
    await code.find(".quick-input-list .monaco-list-row.focused", title).waitFor();
    await code.page.keyboard.press("Enter");
    await code.page.locator(`.monaco-workbench.${mark}`).waitFor();
    await code.page.mouse.move(0, 0);
    // Nothing says when the editor and the webviews have all been painted again.
    await code.page.waitForTimeout(2500);
    await pose();
    const file = path.join(ROOT, `docs/images/${name}-${theme}.png`);
    const { width, height } = code.page.viewportSize();
    const top = (await code.page.locator(".part.editor").boundingBox()).y;
    await code.page.screenshot({
      path: file,
      clip: { x: 0, y: top, width, height: height - top, ...clip },
    });
    execFileSync("pngquant", ["--force", "--strip", "--nofs", "--output", file, file]);
    await code.page.keyboard.press("Escape");
  }
}
