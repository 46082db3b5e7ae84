import type { FlowMap, Sentence } from "./protocol";

/** What to read when skimming. A paragraph of one sentence counts only if it leads its section. */
export function keySentences(map: FlowMap): Sentence[] {
  const paragraphs = map.paragraphs.filter(
    ({ kind, sentences: [start, end] }) => kind === "body" && end - start > 1,
  );
  const keys = new Set([...map.sections, ...paragraphs].map((part) => part.keySentence));
  return map.sentences.filter((_, index) => keys.has(index));
}
