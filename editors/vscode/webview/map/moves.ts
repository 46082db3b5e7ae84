/** What a row carries along when it moves, and where it may land. */

import type { FlowMap, Section, Slice } from "../../src/protocol";
import type { Row } from "./rows";

export interface Cargo {
  paragraphs: Slice;
  /** The paragraphs before which it may land, in order. The number of paragraphs is the end. */
  landings: number[];
}

export function cargoOf(map: FlowMap, row: Row): Cargo {
  const total = map.paragraphs.length;
  const anywhere = map.paragraphs.map((_, index) => index);
  const cargo = (start: number, end: number, places: number[]): Cargo => ({
    paragraphs: [start, end],
    landings: [...places, total].filter((before) => before < start || before > end),
  });
  if (row.type !== "section") return cargo(row.block, row.block + 1, anywhere);
  if (!isHeaded(row.section)) return cargo(...row.section.paragraphs, anywhere);
  // Anywhere else, its heading would take over text or subsections that belong to another.
  const peers = map.sections
    .filter((section) => isHeaded(section) && section.level <= row.section.level)
    .map((section) => section.paragraphs[0]);
  return cargo(row.block, peers.find((start) => start > row.block) ?? total, peers);
}

/** The nearest landing above or below. */
export function step(
  { paragraphs: [start], landings }: Cargo,
  direction: "up" | "down",
): number | undefined {
  return direction === "up"
    ? landings.findLast((before) => before < start)
    : landings.find((before) => before > start);
}

export interface Gap {
  /** The row above which it lies, or the number of rows for the end. */
  row: number;
  /** Undefined for the cargo's own edges, where dropping leaves it as it is. */
  before: number | undefined;
}

/** The gaps between the visible rows in which the cargo may be dropped. */
export function gapsFor(cargo: Cargo, rows: Row[], total: number): Gap[] {
  const landings = new Set(cargo.landings);
  const starts = rows.flatMap(({ type, block }, row) =>
    type === "section" || type === "paragraph" ? [{ row, block }] : [],
  );
  return [...starts, { row: rows.length, block: total }]
    .filter(({ block }) => landings.has(block) || cargo.paragraphs.includes(block))
    .map(({ row, block }) => ({ row, before: landings.has(block) ? block : undefined }));
}

function isHeaded(section: Section): boolean {
  return section.level > 0 && !section.detected;
}
