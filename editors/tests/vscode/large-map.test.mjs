// The flow map's page on its own, with a made-up map of 5,000 sentences.

import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser, PATIENCE, ROOT } from "./workbench.mjs";

const SENTENCES = 5000;
let browser, page;

function largeMap() {
  const at = (line, character = 0) => ({
    start: { line, character },
    end: { line, character: character + 1 },
  });
  const many = (length, make) => Array.from({ length }, (_, index) => make(index));
  return {
    uri: "file:///book.md",
    version: 1,
    words: SENTENCES * 20,
    notice: null,
    sections: many(SENTENCES / 50, (index) => ({
      title: `Chapter ${index}`,
      detected: false,
      level: 1,
      range: at(index * 10),
      words: 1000,
      paragraphs: [index * 10, index * 10 + 10],
      keySentence: index * 50,
    })),
    paragraphs: many(SENTENCES / 5, (index) => ({
      kind: "body",
      range: at(index),
      words: 100,
      sentences: [index * 5, index * 5 + 5],
      keySentence: index * 5,
    })),
    sentences: many(SENTENCES, (index) => ({
      text: `Sentence ${index} ${"runs on for a while ".repeat(5)}and ends.`,
      range: at(Math.floor(index / 5), index % 5),
      position: many(11, (cell) => (cell === index % 11 ? 0.3 : 0.07)),
      key: 0.5,
    })),
    findings: many(SENTENCES / 100, (index) => ({
      code: "off-topic",
      message: "This does not connect.",
      range: at(index * 20),
      sentences: [index * 100, index * 100 + 1],
    })),
  };
}

/** The main thread's mean time for a frame in which `script` runs, painting included. */
async function processorTime(script, frames = 20) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.evaluate(`(async () => {
    for (let frame = 0; frame < ${frames}; frame++) { ${script}; await new Promise(requestAnimationFrame); }
  })()`);
  const { metrics } = await session.send("Performance.getMetrics");
  await session.detach();
  return ((metrics.find(({ name }) => name === "TaskDuration").value * 1000) / frames).toFixed(1);
}

before(async () => {
  browser = await launchBrowser();
  page = await browser.newPage({ viewport: { width: 640, height: 900 } });
  page.setDefaultTimeout(PATIENCE);
  await page.evaluate((map) => {
    globalThis.sent = [];
    globalThis.acquireVsCodeApi = () => ({
      postMessage: (message) => globalThis.sent.push(message),
      getState: () => ({ detail: "Sentences", legend: true }),
      setState() {},
    });
    globalThis.show = () => {
      const data = { type: "map", name: "book.md", map, cursor: { line: 0, character: 0 } };
      dispatchEvent(new MessageEvent("message", { data }));
    };
  }, largeMap());
  const built = path.join(ROOT, "editors/vscode/dist/webview/map");
  await page.addStyleTag({ path: `${built}.css` });
  await page.addScriptTag({ path: `${built}.js` });
  await page.evaluate("show()");
});
after(() => browser?.close());

test("a map of 5,000 sentences draws only the rows in view, down to the last", async (context) => {
  await page.locator(".list").press("End");
  await page.locator('[aria-selected="true"]', { hasText: `Sentence ${SENTENCES - 1} ` }).waitFor();
  assert.ok((await page.locator(".row").count()) < 80);

  // Reported for the documentation, and never asserted.
  const update = await processorTime("show()");
  const scroll = await processorTime("document.querySelector('.list').scrollTop += 120");
  context.diagnostic(
    `The page's processor time: ${update} ms a new map, ${scroll} ms a frame of scrolling`,
  );
});

test("a drag held at the edge scrolls to far rows, and Escape calls it off", async () => {
  const list = page.locator(".list");
  const { y, height } = await list.boundingBox();
  const moves = () => page.evaluate("sent.filter(({ type }) => type === 'move')");
  const dragFirstParagraphFar = async () => {
    await list.press("Home");
    await page.locator('[data-row="1"]').hover();
    await page.mouse.down();
    await page.mouse.move(300, y + height - 2);
    await page.waitForFunction("document.querySelector('.list').scrollTop > 1500");
  };

  await dragFirstParagraphFar();
  await page.keyboard.press("Escape");
  await page.mouse.up();
  assert.deepEqual(await moves(), []);

  await dragFirstParagraphFar();
  await page.mouse.up();
  const [{ move }] = await moves();
  assert.deepEqual(move.paragraphs, [0, 1]);
  assert.ok(move.before > 8);
});
