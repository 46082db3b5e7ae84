/** The map on show, its selected row, and what the mouse and the keyboard can do with it. */

import type { FlowMap, Position, Slice } from "../../src/protocol";
import { host } from "../host";
import { Folding } from "./folding";
import type { Detail } from "./folding";
import { VirtualList } from "./list";
import { drawRow, heightOf } from "./row-view";
import { compare, rowAt, rowsOf } from "./rows";
import type { Row } from "./rows";

export class Tree {
  map: FlowMap | undefined;
  rows: Row[] = [];
  selected = 0;
  /** The paragraphs that are being dragged. */
  lifted: Slice | undefined;
  readonly list = new VirtualList(
    (index) => this.map && this.rows[index] && drawRow(this.map, this.rows[index]),
    (view, index) => this.mark(view, index),
  );
  private folding: Folding;

  constructor(detail: Detail) {
    this.folding = new Folding(detail);
    Object.assign(this.list.view, { role: "tree", tabIndex: 0, ariaLabel: "Flow map" });
  }

  show(map: FlowMap, cursor: Position): void {
    // The same text can arrive again, and must not take the selection from under the arrow keys.
    const isSameText = this.map?.uri === map.uri && this.map.version === map.version;
    if (this.map?.uri === map.uri) this.folding.carryOver(this.map, map);
    else this.folding = new Folding(this.folding.detail);
    this.map = map;
    this.rebuild();
    this.select(isSameText ? this.selected : rowAt(this.rows, cursor));
  }

  follow(cursor: Position): void {
    // Several rows can start at one place, and a click on any of them puts the cursor there.
    const row = this.rows[this.selected];
    if (!row || compare(row.range.start, cursor) !== 0) this.select(rowAt(this.rows, cursor));
  }

  setDetail(detail: Detail): void {
    const place = this.rows[this.selected]?.range.start;
    this.folding = new Folding(detail);
    this.rebuild();
    if (place) this.select(rowAt(this.rows, place));
  }

  select(index: number): void {
    this.selected = Math.max(Math.min(index, this.rows.length - 1), 0);
    this.list.reveal(this.selected);
    this.list.view.setAttribute("aria-activedescendant", `row-${this.selected}`);
  }

  toggle(index: number): void {
    const row = this.rows[index];
    if (row?.open === undefined || (row.type !== "section" && row.type !== "paragraph")) return;
    this.folding.toggle(row.type, row.index);
    this.rebuild();
    this.select(index);
  }

  jump(index: number, takeFocus: boolean): void {
    const row = this.rows[index];
    if (!row) return;
    this.select(index);
    // A section's range would scroll the editor to its middle.
    const range =
      row.type === "section" ? { start: row.range.start, end: row.range.start } : row.range;
    host.postMessage({ type: "reveal", range, takeFocus });
  }

  move(paragraphs: Slice, before: number | undefined, takeFocus: boolean): void {
    if (!this.map || before === undefined) return;
    host.postMessage({
      type: "move",
      move: { version: this.map.version, paragraphs, before },
      takeFocus,
    });
  }

  private rebuild(): void {
    this.rows = this.map ? rowsOf(this.map, this.folding) : [];
    this.list.reset(this.rows.map(heightOf));
  }

  private mark(view: HTMLElement, index: number): void {
    const block = this.rows[index]?.block ?? -1;
    view.id = `row-${index}`;
    view.ariaSelected = String(index === this.selected);
    view.classList.toggle(
      "lifted",
      !!this.lifted && block >= this.lifted[0] && block < this.lifted[1],
    );
  }
}
