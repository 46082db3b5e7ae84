/** A heat strip as data: a band for each sentence, and in it a cell for each part of a text. */

import type { FlowMap, Section, Slice } from "../../src/protocol";

export interface Band {
  /** The sentence's predicted position distribution. */
  shares: number[];
  /** Where it really stands in its section, from 0 to 1. */
  place?: number;
  flagged?: boolean;
}

/** Neighbours share a band, as their mean, where there are more sentences than `most`. */
export function bandsOf(map: FlowMap, section: Section, [start, end]: Slice, most: number): Band[] {
  const [first, last] = sentencesOf(map, section);
  const count = Math.min(end - start, most);
  const edge = (band: number) => start + Math.round((band * (end - start)) / count);
  return Array.from({ length: count }, (_, band) => {
    const [from, to] = [edge(band), edge(band + 1)];
    return {
      shares: mean(map.sentences.slice(from, to).map(({ position }) => position)),
      place: ((from + to) / 2 - first) / (last - first),
      flagged: map.findings.some(({ sentences }) => sentences[0] < to && sentences[1] > from),
    };
  });
}

export function sentencesOf(map: FlowMap, { paragraphs: [start, end] }: Section): Slice {
  return [map.paragraphs[start]?.sentences[0] ?? 0, map.paragraphs[end - 1]?.sentences[1] ?? 0];
}

/** From 0 to 1, on one scale for all sentences, so that an undecided one stays pale. */
export function warmth(share: number, cells: number): number {
  const timesChance = share * cells;
  return Math.min(Math.max((timesChance - 0.7) / 1.9, 0), 1);
}

/** What a band shows, in words, for tooltips and screen readers. */
export function reading(shares: number[]): string {
  const third = Math.round(shares.length / 3);
  const parts = [
    { name: "an opening", share: average(shares.slice(0, third)) },
    { name: "a middle", share: average(shares.slice(third, -third)) },
    { name: "a close", share: average(shares.slice(-third)) },
  ];
  const best = parts.reduce((one, other) => (other.share > one.share ? other : one));
  return best.share * shares.length < 1.2 ? "Could stand anywhere" : `Sounds like ${best.name}`;
}

function mean(rows: number[][]): number[] {
  return (rows[0] ?? []).map((_, cell) => average(rows.map((row) => row[cell] ?? 0)));
}

function average(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
