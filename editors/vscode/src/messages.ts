/** What the extension and its two webviews say to each other. */

import type { FlowMap, Move, Position, Range, Summary } from "./protocol";

/** Sent whenever the page has loaded, which it does again each time its tab comes to the front. */
export interface Ready {
  type: "ready";
}

/** Stands in place of the content, and says why there is none. */
export interface Notice {
  type: "notice";
  text: string;
}

export interface Reveal {
  type: "reveal";
  range: Range;
  takeFocus: boolean;
}

export type ToMap =
  | Notice
  | { type: "map"; name: string; map: FlowMap; cursor: Position }
  | { type: "cursor"; cursor: Position };

export type FromMap = Reveal | { type: "move"; move: Move; takeFocus: boolean };

export type ToSummary =
  | Notice
  | { type: "summary"; heading: string; name: string; sentences: Summary["sentences"] }
  | { type: "copied" };

export type FromSummary =
  Reveal | { type: "copy" } | { type: "insert" } | { type: "resize"; sentences: number };
