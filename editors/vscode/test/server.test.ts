import assert from "node:assert/strict";
import { test } from "node:test";
import { Crashes } from "../src/server/crashes";
import { pipStep } from "../src/server/environment";
import { userSettings } from "../src/server/user-settings";

test("a default is never sent, and nor is a setting of the extension's own", () => {
  const inspected = {
    defaultValue: { sensitivity: "normal" },
    globalValue: { serverPath: "x", pythonPath: "y" },
  };
  assert.deepEqual(userSettings(inspected), {});
});

test("a narrower scope wins, rule by rule, and a list is replaced whole", () => {
  const settings = userSettings({
    globalValue: {
      codeLens: true,
      rules: { misplaced: "off", repetition: "off" },
      exclude: ["a", "b"],
    },
    workspaceValue: { rules: { repetition: "hint" }, exclude: ["c"] },
    workspaceFolderValue: { codeLens: false },
  });
  assert.deepEqual(settings, {
    codeLens: false,
    rules: { misplaced: "off", repetition: "hint" },
    exclude: ["c"],
  });
});

test("the fourth crash in three minutes is the last, and rare crashes never are", () => {
  const after = (minutes: number[]) => {
    const crashes = new Crashes();
    return minutes.map((minute) => crashes.allowsRestart(minute * 60_000));
  };
  assert.deepEqual(after([0, 1, 2, 2.5]), [true, true, true, false]);
  assert.deepEqual(after([0, 2, 4, 6, 8]), [true, true, true, true, true]);
});

test("pip's output becomes steps of progress", () => {
  const lines = [
    "Collecting numpy<3,>=2 (from leadr==1)",
    "  Using cached",
    "Installing collected packages: a",
  ];
  assert.deepEqual(lines.map(pipStep), ["Fetching numpy", undefined, "Unpacking"]);
});
