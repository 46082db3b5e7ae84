import assert from "node:assert/strict";
import { test } from "node:test";
import { bandsOf, reading, warmth } from "../webview/map/heat";
import { EVEN, flag, mapOf } from "./maps";

const peakAt = (peak: number) => EVEN.map((_, cell) => (cell === peak ? 1 : 0));

test("a band knows its place in its section, and whether it has a finding", () => {
  const map = flag(mapOf("Before.", "# Tides", "A. B.", "C. D."), 4, 5);
  assert.ok(map.sections[1]);
  assert.deepEqual(bandsOf(map, map.sections[1], [3, 5], 8), [
    { shares: EVEN, place: 0.625, flagged: false },
    { shares: EVEN, place: 0.875, flagged: true },
  ]);
});

test("in a long paragraph, neighbours share a band", () => {
  const map = mapOf("A. B. C. D.");
  map.sentences.forEach((sentence, index) => (sentence.position = peakAt(index)));
  assert.ok(map.sections[0]);
  const shares = bandsOf(map, map.sections[0], [0, 4], 2).map((band) => band.shares.slice(0, 4));
  assert.deepEqual(shares, [
    [0.5, 0.5, 0, 0],
    [0, 0, 0.5, 0.5],
  ]);
});

test("chance is pale, and certainty is as hot as it gets", () => {
  assert.ok(warmth(1 / 11, 11) < 0.3);
  assert.deepEqual([warmth(0, 11), warmth(1, 11)], [0, 1]);
});

test("a band can be read out", () => {
  assert.deepEqual([peakAt(0), peakAt(5), peakAt(10), EVEN].map(reading), [
    "Sounds like an opening",
    "Sounds like a middle",
    "Sounds like a close",
    "Could stand anywhere",
  ]);
});
