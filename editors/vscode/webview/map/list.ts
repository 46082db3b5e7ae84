/** A scrolling list that keeps only the rows in view in the page, however many there are. */

import { element } from "../dom";

// Drawn above and below the view, so that fast scrolling shows no blank.
const MARGIN = 400;

export class VirtualList {
  readonly canvas = element("div", "canvas");
  readonly view = element("div", "list", this.canvas);
  private readonly drawn = new Map<number, HTMLElement>();
  /** Each row's top, and last the whole height. */
  private tops = [0];

  constructor(
    private readonly draw: (index: number) => HTMLElement | undefined,
    /** Sets what can change about a row without drawing it again. */
    private readonly mark: (view: HTMLElement, index: number) => void,
  ) {
    this.view.addEventListener("scroll", () => this.update());
    new ResizeObserver(() => this.update()).observe(this.view);
  }

  reset(heights: number[]): void {
    let top = 0;
    this.tops = [0, ...heights.map((height) => (top += height))];
    this.canvas.style.height = `${top}px`;
    for (const view of this.drawn.values()) view.remove();
    this.drawn.clear();
    this.update();
  }

  update(): void {
    const { scrollTop, clientHeight } = this.view;
    const first = this.indexAt(scrollTop - MARGIN);
    const last = this.indexAt(scrollTop + clientHeight + MARGIN);
    for (const [index, view] of this.drawn) {
      if (index >= first && index <= last) continue;
      view.remove();
      this.drawn.delete(index);
    }
    // From the bottom up, so that the page's order, which screen readers follow, is the list's.
    let below: HTMLElement | null = null;
    for (let index = last; index >= first; index--) {
      const view: HTMLElement | undefined = this.drawn.get(index) ?? this.add(index, below);
      if (view) this.mark(view, index);
      below = view ?? below;
    }
  }

  /** Scrolls as little as shows the row, with some of its neighbours. */
  reveal(index: number): void {
    const { scrollTop, clientHeight } = this.view;
    const [top, bottom] = [this.topOf(index), this.topOf(index + 1)];
    const context = clientHeight / 5;
    if (top < scrollTop) this.view.scrollTop = top - context;
    else if (bottom > scrollTop + clientHeight)
      this.view.scrollTop = bottom - clientHeight + context;
    this.update();
  }

  topOf(index: number): number {
    return this.tops[index] ?? 0;
  }

  /** The row at a height, or the nearest. */
  indexAt(y: number): number {
    return Math.max(
      Math.min(
        this.tops.findLastIndex((top) => top <= y),
        this.tops.length - 2,
      ),
      0,
    );
  }

  /** The height in the list of a point in the window. */
  heightAt(clientY: number): number {
    return clientY - this.canvas.getBoundingClientRect().top;
  }

  private add(index: number, below: HTMLElement | null): HTMLElement | undefined {
    const view = this.draw(index);
    if (!view) return undefined;
    view.dataset.row = String(index);
    view.style.top = `${this.topOf(index)}px`;
    view.style.height = `${this.topOf(index + 1) - this.topOf(index)}px`;
    this.drawn.set(index, this.canvas.insertBefore(view, below));
    return view;
  }
}
