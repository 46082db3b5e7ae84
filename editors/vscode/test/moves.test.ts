import assert from "node:assert/strict";
import { test } from "node:test";
import { Folding } from "../webview/map/folding";
import { cargoOf, gapsFor, step } from "../webview/map/moves";
import { rowsOf } from "../webview/map/rows";
import { mapOf } from "./maps";

const map = mapOf(
  "Intro.",
  "## A",
  "One. Two.",
  "### A1",
  "Three.",
  "## B",
  "Four.",
  "~Five.",
  "## C",
);
const rows = rowsOf(map, new Folding("Sentences"));

function cargo(type: string, block: number) {
  const row = rows.find((candidate) => candidate.type === type && candidate.block === block);
  assert.ok(row);
  return cargoOf(map, row);
}

test("a paragraph may land anywhere but where it is", () => {
  assert.deepEqual(cargo("paragraph", 2), {
    paragraphs: [2, 3],
    landings: [0, 1, 4, 5, 6, 7, 8, 9],
  });
});

test("a sentence's row moves its paragraph", () => {
  assert.deepEqual(cargo("sentence", 2), cargo("paragraph", 2));
});

test("a section takes its subsections, and lands only before its peers or at the end", () => {
  assert.deepEqual(cargo("section", 1), { paragraphs: [1, 5], landings: [8, 9] });
});

test("a section takes the topics that were detected in it", () => {
  assert.deepEqual(cargo("section", 5), { paragraphs: [5, 8], landings: [1, 9] });
});

test("a subsection may go to another section", () => {
  assert.deepEqual(cargo("section", 3), { paragraphs: [3, 5], landings: [1, 8, 9] });
});

test("a detected section has no heading, so it moves as paragraphs do", () => {
  assert.deepEqual(cargo("section", 7), cargo("paragraph", 7));
});

test("a step goes to the nearest landing, and there is none past either end", () => {
  assert.deepEqual(
    [step(cargo("paragraph", 2), "up"), step(cargo("paragraph", 2), "down")],
    [1, 4],
  );
  assert.equal(step(cargo("paragraph", 0), "up"), undefined);
  assert.equal(step(cargo("section", 8), "down"), undefined);
});

test("dropping at the cargo's own edges moves nothing", () => {
  const gaps = gapsFor(cargo("section", 5), rowsOf(map, new Folding("Sections")), 9);
  assert.deepEqual(gaps, [
    { row: 1, before: 1 },
    { row: 3, before: undefined },
    { row: 5, before: undefined },
    { row: 6, before: 9 },
  ]);
});
