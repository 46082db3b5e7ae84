// Takes the pictures in docs/images/. Run it through editors/screenshots.sh.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT, Workbench } from "./workbench.mjs";

const THEMES = { light: "Light Modern", dark: "Dark Modern", contrast: "Dark High Contrast" };

copyFileSync(path.join(ROOT, "examples/draft.md"), "draft.md");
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
    window: { viewport: { width: 1440, height: 860 } },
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
  await code.command("Notifications: Clear All Notifications");

  await code.command("leadr: Show Flow Map");
  const map = await code.webview(".row");
  await code.command("View: Increase Editor Width");
  await code.command("View: Reset Editor Group Sizes");
  await code.goTo(42);
  await code.command("View: Increase Editor Width");
  await map
    .locator(".row.paragraph", { hasText: "Lorries have" })
    .or(map.locator(".row.paragraph").nth(5))
    .first()
    .waitFor();
  await map.locator('.row.section:has-text("Loading") + .row .twisty').click();
  await map.locator(".list").evaluate((list) => {
    const section = [...list.querySelectorAll(".section")].find((row) =>
      row.textContent.includes("Loading"),
    );
    list.scrollTop = section.offsetTop;
  });
  await code.goTo(42);
  await take("flow-map", ["light", "dark", "contrast"]);

  await code.goTo(18);
  await code.command("leadr: Highlight Key Sentences");
  await code.command("leadr: Summarize Document");
  await code.webview(".sentences li");
  await take("summary", ["light", "dark"], { height: 520 });

  await code.command("leadr: Highlight Key Sentences");
  await code.command("View: Close Editors in Other Groups");
  await code.command("View: Focus Second Editor Group");
  await code.command("View: Close All Editors in Group");
  await code.goTo(42);
  await take("finding", ["light", "dark"], { width: 860, y: 250, height: 460 }, () =>
    code.openActions("Dismiss"),
  );
} finally {
  await code.page?.screenshot({ path: path.join(ROOT, ".tools/vscode.png") });
  await code.stop();
}

async function take(name, themes, clip = {}, pose = () => {}) {
  for (const theme of themes) {
    await code.command("Preferences: Color Theme");
    await code.page.locator(".quick-input-box input").fill(THEMES[theme]);
    await code.find(".quick-input-list .monaco-list-row.focused", THEMES[theme]).waitFor();
    await code.page.keyboard.press("Enter");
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
    execFileSync("pngquant", ["--force", "--strip", "--nofs", "--speed=1", "--output", file, file]);
    await code.page.keyboard.press("Escape");
  }
}
