/** Which sections and paragraphs are open. It holds through edits, which renumber them. */

import type { FlowMap } from "../../src/protocol";

export const DETAILS = ["Sections", "Paragraphs", "Sentences"] as const;
export type Detail = (typeof DETAILS)[number];

const PARTS = ["section", "paragraph"] as const;
type Part = (typeof PARTS)[number];

export class Folding {
  // The exceptions to what `detail` says.
  private readonly toggled = { section: new Set<number>(), paragraph: new Set<number>() };

  constructor(readonly detail: Detail) {}

  isOpen(part: Part, index: number): boolean {
    const usually = part === "section" ? this.detail !== "Sections" : this.detail === "Sentences";
    return usually !== this.toggled[part].has(index);
  }

  toggle(part: Part, index: number): void {
    if (!this.toggled[part].delete(index)) this.toggled[part].add(index);
  }

  carryOver(before: FlowMap, after: FlowMap): void {
    for (const part of PARTS) {
      if (this.toggled[part].size === 0) continue;
      const [old, fresh] = [textsOf(before, part), textsOf(after, part)];
      const moved = [...this.toggled[part]].map((index) => counterpart(old, fresh, index));
      this.toggled[part] = new Set(moved.filter((index) => index !== undefined));
    }
  }
}

function textsOf(map: FlowMap, part: Part): string[][] {
  const paragraphs = map.paragraphs.map(({ sentences }) =>
    map.sentences.slice(...sentences).map(({ text }) => text),
  );
  if (part === "paragraph") return paragraphs;
  return map.sections.map(({ title, paragraphs: slice }) => [
    title ?? "",
    ...paragraphs.slice(...slice).flat(),
  ]);
}

/** The nearest of the parts that share most text with the old one: typing changes little at once. */
function counterpart(old: string[][], fresh: string[][], index: number): number | undefined {
  const known = new Set(old[index]);
  let best: { index: number; score: number } | undefined;
  for (const [other, texts] of fresh.entries()) {
    const shared = texts.filter((text) => known.has(text)).length;
    const score = shared + 1 / (2 + Math.abs(other - index));
    if (shared > 0 && score > (best?.score ?? 0)) best = { index: other, score };
  }
  return best?.index;
}
