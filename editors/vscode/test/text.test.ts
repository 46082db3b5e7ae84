import assert from "node:assert/strict";
import { test } from "node:test";
import { keySentences } from "../src/key-sentences";
import { tracked } from "../src/tracking";
import { counted, withoutLinks } from "../src/wording";
import { mapOf } from "./maps";

test("a span keeps hold of its text through edits", () => {
  const after = (rangeOffset: number, rangeLength: number, text: string) =>
    tracked([10, 20], { rangeOffset, rangeLength, text });
  assert.deepEqual(after(10, 0, "abc"), [13, 23]);
  assert.deepEqual(after(20, 0, "abc"), [10, 20]);
  assert.deepEqual(after(12, 4, "a"), [10, 17]);
  assert.deepEqual(after(5, 10, ""), [5, 10]);
  assert.deepEqual(after(0, 30, ""), [0, 0]);
});

test("skimming leaves out a lone sentence, unless it is its section's key", () => {
  const map = mapOf("# A", "One. Two.", "Lone.", "# B", "Leading.");
  assert.ok(map.sections[1]);
  map.sections[1].keySentence = 3;
  assert.deepEqual(
    keySentences(map).map(({ text }) => text),
    ["One.", "Leading."],
  );
});

test("a notification cannot be made to hold a link", () => {
  assert.doesNotMatch(withoutLinks("See [this](command:leadr.restart)."), /\]\(/);
});

test("counts read as English", () => {
  assert.deepEqual([counted(1, "word"), counted(1200, "word")], ["1 word", "1,200 words"]);
});
