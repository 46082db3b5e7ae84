/** How each kind of row looks. */

import type { FlowMap, Paragraph } from "../../src/protocol";
import { counted } from "../../src/wording";
import { element } from "../dom";
import { bandsOf, reading, sentencesOf } from "./heat";
import type { Row } from "./rows";
import { strip } from "./strip";

// As many as stay legible in a row's height.
const MOST_BANDS = 8;

/** Known without layout, which is what lets the list draw only the rows in view. */
export function heightOf(row: Row): number {
  switch (row.type) {
    case "section":
      return row.open === false ? 80 : 38;
    case "paragraph":
      return row.open || row.paragraph.kind === "opaque" ? 24 : 48;
    case "sentence":
      return 40;
    case "finding":
      return row.quote ? 56 : 40;
  }
}

export function drawRow(map: FlowMap, row: Row): HTMLElement {
  const twisty = element("span", row.open === undefined ? "gutter" : "gutter twisty");
  const view = element("div", `row ${row.type}`, twisty, ...contentOf(map, row));
  view.role = "treeitem";
  view.ariaLevel = String(row.depth);
  if (row.open !== undefined) view.ariaExpanded = String(row.open);
  if (row.type === "section")
    view.dataset.level = row.section.detected ? "detected" : String(row.section.level);
  if (row.type === "paragraph") view.dataset.kind = row.paragraph.kind;
  return view;
}

function contentOf(map: FlowMap, row: Row): HTMLElement[] {
  switch (row.type) {
    case "section":
      return [sectionContent(map, row)];
    case "paragraph":
      return paragraphContent(map, row, row.paragraph);
    case "sentence": {
      const text = clipped(row.sentence.text, row.index === row.paragraph.keySentence ? "key" : "");
      const heat = strip(bandsOf(map, row.section, [row.index, row.index + 1], 1));
      heat.role = "img";
      heat.ariaLabel = reading(row.sentence.position);
      return [heat, text];
    }
    case "finding": {
      const content = element("span", "content", clipped(row.finding.message));
      if (row.quote) content.prepend(clipped(`“${row.quote}”`, "quote"));
      return [element("span", "code", row.finding.code), content];
    }
  }
}

function sectionContent(map: FlowMap, { section, open }: Row): HTMLElement {
  const name = section.title ?? (section.detected ? "New topic, with no heading" : "Opening");
  const title = element("span", "title", name);
  title.title = name;
  const [start, end] = sentencesOf(map, section);
  const findings = map.findings.filter(({ sentences: [first] }) => first >= start && first < end);
  const header = element("span", "header", title);
  if (findings.length > 0)
    header.append(element("span", "badge", counted(findings.length, "finding")));
  if (section.words > 0) header.append(element("span", "size", counted(section.words, "word")));
  const content = element("span", "content", header);
  if (open === false) {
    const heat = strip(bandsOf(map, section, [start, end], MOST_BANDS));
    content.append(element("span", "folded", heat, clipped(keyText(map, section.keySentence))));
  }
  return content;
}

function paragraphContent(map: FlowMap, row: Row, paragraph: Paragraph): HTMLElement[] {
  const [start, end] = paragraph.sentences;
  if (start === end) return [element("span", "caption", "Code, table or other block")];
  if (row.open) {
    const size = `${counted(end - start, "sentence")}, ${counted(paragraph.words, "word")}`;
    return [element("span", "caption", size)];
  }
  const heat = strip(bandsOf(map, row.section, paragraph.sentences, MOST_BANDS));
  return [heat, clipped(keyText(map, paragraph.keySentence ?? start))];
}

function keyText(map: FlowMap, sentence: number | null): string {
  return sentence === null ? "" : (map.sentences[sentence]?.text ?? "");
}

function clipped(text: string, className = ""): HTMLElement {
  const view = element("span", `text ${className}`, text);
  view.title = text;
  return view;
}
