/** The server's `leadr/` messages, as docs/protocol.md describes them. The webviews share these. */

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** Indices from the first up to, and leaving out, the second. */
export type Slice = [number, number];

export interface Section {
  title: string | null;
  detected: boolean;
  level: number;
  range: Range;
  words: number;
  paragraphs: Slice;
  keySentence: number | null;
}

export interface Paragraph {
  kind: "heading" | "body" | "item" | "quote" | "aside" | "opaque";
  range: Range;
  words: number;
  sentences: Slice;
  keySentence: number | null;
}

export interface Sentence {
  text: string;
  range: Range;
  position: number[];
  key: number;
}

export interface Finding {
  code: string;
  message: string;
  range: Range;
  sentences: Slice;
}

export interface FlowMap {
  uri: string;
  version: number;
  words: number;
  notice: string | null;
  sections: Section[];
  paragraphs: Paragraph[];
  sentences: Sentence[];
  findings: Finding[];
}

export type Scope = "section" | "selection" | "document";

export interface SummaryParams {
  uri: string;
  scope?: Scope;
  range?: Range;
  sentences?: number;
}

export interface Summary {
  version: number;
  title: string | null;
  sentences: { text: string; range: Range }[];
}

export interface Move {
  version: number;
  paragraphs: Slice;
  before: number;
}

export interface Analysed {
  uri: string;
  version: number;
  findings: number;
  words: number;
  notice: string | null;
}

/** Each request's parameters and result. */
export interface Requests {
  "leadr/map": [{ uri: string }, FlowMap];
  "leadr/summarize": [SummaryParams, Summary];
  "leadr/move": [Move & { uri: string }, { edits: { range: Range; newText: string }[] }];
  "workspace/executeCommand": [{ command: string; arguments: [object] }, unknown];
}
