import assert from "node:assert/strict";
import { test } from "node:test";
import { Folding } from "../webview/map/folding";
import { parentOf, rowAt, rowsOf } from "../webview/map/rows";
import type { Row } from "../webview/map/rows";
import { flag, mapOf } from "./maps";

const map = mapOf("# Tides", "Ebb. Flood.", "Slack.", "## Empty");
const types = (rows: Row[]) => rows.map((row) => row.type).join(" ");

test("each level of detail shows one more level of rows", () => {
  assert.equal(types(rowsOf(map, new Folding("Sections"))), "section section");
  assert.equal(
    types(rowsOf(map, new Folding("Paragraphs"))),
    "section paragraph paragraph section",
  );
  assert.equal(
    types(rowsOf(map, new Folding("Sentences"))),
    "section paragraph sentence sentence paragraph section",
  );
});

test("only a row with something inside can open", () => {
  const open = rowsOf(map, new Folding("Paragraphs")).map((row) => row.open);
  assert.deepEqual(open, [true, false, undefined, undefined]);
});

test("a finding follows its sentence, or its paragraph when that is closed", () => {
  const flagged = flag(mapOf("Ebb. Flood."), 0, 1);
  assert.equal(types(rowsOf(flagged, new Folding("Paragraphs"))), "section paragraph finding");
  assert.equal(
    types(rowsOf(flagged, new Folding("Sentences"))),
    "section paragraph sentence finding sentence",
  );
});

test("the cursor selects the innermost row that shows", () => {
  const inFlood = { line: 1, character: 7 };
  assert.equal(rowAt(rowsOf(map, new Folding("Sections")), inFlood), 0);
  assert.equal(rowAt(rowsOf(flag(map, 1, 2), new Folding("Paragraphs")), inFlood), 1);
  assert.equal(rowAt(rowsOf(map, new Folding("Sentences")), inFlood), 3);
});

test("a row's parent is the nearest shallower row", () => {
  const rows = rowsOf(map, new Folding("Sentences"));
  assert.deepEqual(
    rows.map((_, index) => parentOf(rows, index)),
    [0, 0, 1, 1, 0, 5],
  );
});

test("an open paragraph stays open while text is added above it and inside it", () => {
  const folding = new Folding("Paragraphs");
  folding.toggle("paragraph", 1);
  folding.carryOver(map, mapOf("# Tides", "New. Words.", "Ebb tide. Flood.", "Slack.", "## Empty"));
  assert.deepEqual(
    [1, 2].map((index) => folding.isOpen("paragraph", index)),
    [false, true],
  );
});

test("of two equal paragraphs, the one that was open stays open", () => {
  const twins = mapOf("Ebb. Flood.", "Slack.", "Ebb. Flood.");
  const folding = new Folding("Paragraphs");
  folding.toggle("paragraph", 2);
  folding.carryOver(twins, twins);
  assert.deepEqual(
    [0, 2].map((index) => folding.isOpen("paragraph", index)),
    [false, true],
  );
});

test("a closed section stays closed when it is moved and renamed", () => {
  const folding = new Folding("Paragraphs");
  folding.toggle("section", 0);
  folding.carryOver(mapOf("# A", "Ebb.", "# B", "Flood."), mapOf("# B", "Flood.", "# C", "Ebb."));
  assert.deepEqual(
    [0, 1].map((index) => folding.isOpen("section", index)),
    [true, false],
  );
});

test("a finding quotes its sentence only if no row above shows it", () => {
  const quotes = (start: number, end: number, detail: "Paragraphs" | "Sentences") =>
    rowsOf(flag(map, start, end), new Folding(detail)).flatMap((row) =>
      row.type === "finding" ? [row.quote] : [],
    );
  assert.deepEqual(quotes(1, 2, "Paragraphs"), ["Flood."]);
  assert.deepEqual(quotes(1, 2, "Sentences"), [undefined]);
  assert.deepEqual(quotes(0, 1, "Paragraphs"), [undefined]);
  assert.deepEqual(quotes(0, 2, "Paragraphs"), [undefined]);
});
