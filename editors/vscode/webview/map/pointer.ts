/** Clicks and drags. VS Code takes the browser's own drag and drop for its tabs, so none is used. */

import type { FlowMap, Slice } from "../../src/protocol";
import { element } from "../dom";
import { cargoOf, gapsFor } from "./moves";
import type { Gap } from "./moves";
import type { Row } from "./rows";
import type { Tree } from "./tree";

// In pixels: how far a press must travel to be a drag, and how near an edge a drag scrolls.
const SLOP = 5;
const EDGE = 40;

export function enablePointer(tree: Tree): void {
  const { view } = tree.list;
  let pressed: { index: number; y: number; onTwisty: boolean } | undefined;
  let drag: Drag | undefined;

  function release(): void {
    drag?.end();
    pressed = drag = undefined;
  }

  view.addEventListener("pointerdown", ({ button, target, clientY, pointerId }) => {
    const row = target instanceof Element && target.closest<HTMLElement>(".row");
    if (button !== 0 || !row) return;
    pressed = { index: Number(row.dataset.row), y: clientY, onTwisty: target.matches(".twisty") };
    view.setPointerCapture(pointerId);
  });
  view.addEventListener("pointermove", ({ clientY }) => {
    const row = pressed && Math.abs(clientY - pressed.y) > SLOP && tree.rows[pressed.index];
    if (row && tree.map) drag ??= new Drag(tree, tree.map, row);
    drag?.moveTo(clientY);
  });
  view.addEventListener("pointerup", ({ clientX }) => {
    // Letting go beside the list calls the drag off.
    if (drag && clientX >= 0 && clientX <= view.offsetWidth) drag.drop();
    else if (!drag && pressed?.onTwisty) tree.toggle(pressed.index);
    else if (!drag && pressed) tree.jump(pressed.index, true);
    release();
  });
  view.addEventListener("pointercancel", release);
  view.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") release();
  });
}

class Drag {
  private readonly line = element("div", "drop-line");
  private readonly paragraphs: Slice;
  private readonly gaps: Gap[];
  private before: number | undefined;
  private clientY = 0;
  private frame = requestAnimationFrame(() => this.scroll());

  constructor(
    private readonly tree: Tree,
    private readonly map: FlowMap,
    row: Row,
  ) {
    const { rows, list } = tree;
    const cargo = cargoOf(map, row);
    this.gaps = gapsFor(cargo, rows, map.paragraphs.length);
    tree.lifted = this.paragraphs = cargo.paragraphs;
    list.view.classList.add("dragging");
    list.canvas.append(this.line);
    list.update();
  }

  moveTo(clientY: number): void {
    const { list } = this.tree;
    this.clientY = clientY;
    const y = list.heightAt(clientY);
    const distance = (gap: Gap) => Math.abs(list.topOf(gap.row) - y);
    const gap = this.gaps.reduce((one, other) => (distance(other) < distance(one) ? other : one));
    this.before = gap.before;
    this.line.hidden = gap.before === undefined;
    this.line.style.top = `${list.topOf(gap.row)}px`;
  }

  drop(): void {
    // The indices are those of the map at the start of the drag.
    if (this.tree.map?.version === this.map.version)
      this.tree.move(this.paragraphs, this.before, true);
  }

  end(): void {
    cancelAnimationFrame(this.frame);
    this.line.remove();
    this.tree.lifted = undefined;
    this.tree.list.view.classList.remove("dragging");
    this.tree.list.update();
  }

  private scroll(): void {
    const { view } = this.tree.list;
    const { top, bottom } = view.getBoundingClientRect();
    const past = Math.min(this.clientY - top - EDGE, 0) + Math.max(this.clientY - bottom + EDGE, 0);
    if (past !== 0) {
      view.scrollTop += past / 2;
      this.moveTo(this.clientY);
    }
    this.frame = requestAnimationFrame(() => this.scroll());
  }
}
