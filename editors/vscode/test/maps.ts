import type { FlowMap, Paragraph } from "../src/protocol";

export const EVEN = Array<number>(11).fill(1 / 11);

/** A map of blocks, one a line: "## Title", "~" for a detected section's start, or "One. Two." */
export function mapOf(...lines: string[]): FlowMap {
  const map: FlowMap = {
    uri: "file:///draft.md",
    version: 1,
    words: 0,
    notice: null,
    sections: [],
    paragraphs: [],
    sentences: [],
    findings: [],
  };
  lines.forEach((source, line) => {
    const span = (from: number, to: number) => ({
      start: { line, character: from },
      end: { line, character: to },
    });
    const range = span(0, source.length);
    const level = /^#*/.exec(source)?.[0].length ?? 0;
    const detected = source.startsWith("~");
    if (level > 0 || detected || line === 0) {
      const title = level > 0 ? source.slice(level + 1) : null;
      const paragraphs: [number, number] = [line, line];
      map.sections.push({
        title,
        detected,
        level: detected ? 2 : level,
        range,
        words: 0,
        paragraphs,
        keySentence: null,
      });
    }
    const first = map.sentences.length;
    for (const { 0: text, index } of source.matchAll(/\w[^.]*\./g)) {
      map.sentences.push({ text, range: span(index, index + text.length), position: EVEN, key: 0 });
    }
    const kind: Paragraph["kind"] = level > 0 ? "heading" : "body";
    const keySentence = level > 0 ? null : first;
    map.paragraphs.push({
      kind,
      range,
      words: 0,
      sentences: [first, map.sentences.length],
      keySentence,
    });
    for (const section of map.sections.slice(-1)) section.paragraphs[1] = line + 1;
  });
  return map;
}

export function flag(map: FlowMap, start: number, end: number): FlowMap {
  const findings = map.sentences.slice(start, start + 1).map(({ range }) => ({
    code: "off-topic",
    message: "Odd.",
    range,
    sentences: [start, end] as [number, number],
  }));
  return { ...map, findings };
}
