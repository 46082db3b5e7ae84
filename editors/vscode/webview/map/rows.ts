/** The map as a flat list of the rows that are not folded away. */

import type {
  Finding,
  FlowMap,
  Paragraph,
  Position,
  Range,
  Section,
  Sentence,
} from "../../src/protocol";
import type { Folding } from "./folding";

interface Common {
  range: Range;
  /** Its depth in the tree, from 1. */
  depth: number;
  /** Undefined if there is nothing inside to show. */
  open?: boolean;
  section: Section;
  /** The index of its paragraph, or of a section's first. */
  block: number;
}

export type Row = Common &
  (
    | { type: "section"; index: number }
    | { type: "paragraph"; index: number; paragraph: Paragraph }
    | { type: "sentence"; index: number; paragraph: Paragraph; sentence: Sentence }
    | { type: "finding"; finding: Finding; quote?: string }
  );

export function rowsOf(map: FlowMap, folding: Folding): Row[] {
  // A finding's row follows the last sentence that it is about.
  const findingsAfter = new Map<number, Finding[]>();
  for (const finding of map.findings) {
    const last = finding.sentences[1] - 1;
    findingsAfter.set(last, [...(findingsAfter.get(last) ?? []), finding]);
  }

  function* paragraphRows(paragraph: Paragraph, block: number, section: Section): Generator<Row> {
    const [start, end] = paragraph.sentences;
    const open = end - start > 1 ? folding.isOpen("paragraph", block) : undefined;
    const { range } = paragraph;
    yield { type: "paragraph", index: block, paragraph, range, depth: 2, open, section, block };
    const inside = { depth: 3, section, block };
    for (const [offset, sentence] of map.sentences.slice(start, end).entries()) {
      const index = start + offset;
      if (open)
        yield { type: "sentence", index, paragraph, sentence, range: sentence.range, ...inside };
      for (const finding of findingsAfter.get(index) ?? []) {
        // Under a closed paragraph, "This sentence" would seem to mean the key sentence.
        const isHidden = open === false && index !== (paragraph.keySentence ?? start);
        const quote = isHidden && finding.sentences[0] === index ? sentence.text : undefined;
        yield { type: "finding", finding, quote, range: finding.range, ...inside };
      }
    }
  }

  return map.sections.flatMap((section, index): Row[] => {
    const [block, end] = section.paragraphs;
    if (block === end) return [];
    const inside = map.paragraphs
      .slice(block, end)
      .flatMap((paragraph, offset) =>
        paragraph.kind === "heading" ? [] : [...paragraphRows(paragraph, block + offset, section)],
      );
    const open = inside.length > 0 ? folding.isOpen("section", index) : undefined;
    const { range } = section;
    return [
      { type: "section", index, range, depth: 1, open, section, block },
      ...(open ? inside : []),
    ];
  });
}

/** The index of the innermost row that holds the cursor, or that the cursor follows. */
export function rowAt(rows: Row[], cursor: Position): number {
  const index = rows.findLastIndex(
    (row) => row.type !== "finding" && compare(row.range.start, cursor) <= 0,
  );
  return Math.max(index, 0);
}

export function parentOf(rows: Row[], index: number): number {
  const depth = rows[index]?.depth ?? 0;
  const parent = rows.findLastIndex((row, other) => other < index && row.depth < depth);
  return parent < 0 ? index : parent;
}

export function compare(one: Position, other: Position): number {
  return one.line - other.line || one.character - other.character;
}
