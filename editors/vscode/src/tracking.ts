/** A stretch of text, as offsets. */
export type Span = [number, number];

export interface Change {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

/** Where a span stands after a change. Text put in at either edge stays outside it. */
export function tracked([start, end]: Span, { rangeOffset, rangeLength, text }: Change): Span {
  const changeEnd = rangeOffset + rangeLength;
  const growth = text.length - rangeLength;
  if (changeEnd <= start) return [start + growth, end + growth];
  if (rangeOffset >= end) return [start, end];
  return [Math.min(start, rangeOffset), Math.max(end, changeEnd) + growth];
}
