import { element } from "../dom";
import { reading, warmth } from "./heat";
import type { Band } from "./heat";

export function strip(bands: Band[]): HTMLElement {
  return element("span", "strip", ...bands.map(draw));
}

/** One gradient instead of an element a cell. Its colours are the theme's, through variables. */
function draw({ shares, place, flagged }: Band): HTMLElement {
  const band = element("span", flagged ? "band flagged" : "band");
  const width = 100 / shares.length;
  const cells = shares.map(
    (share, cell) =>
      `${colour(warmth(share, shares.length))} ${cell * width}% ${(cell + 1) * width}%`,
  );
  band.style.setProperty("--cells", `linear-gradient(to right, ${cells.join(", ")})`);
  band.title = reading(shares);
  if (place !== undefined) {
    const dot = element("span", "dot");
    dot.style.left = `${place * 100}%`;
    band.append(dot);
  }
  return band;
}

function colour(heat: number): string {
  const [from, to, part] = heat < 0.5 ? ["cold", "warm", heat * 2] : ["warm", "hot", heat * 2 - 1];
  return `color-mix(in oklab, var(--${from}), var(--${to}) ${Math.round(part * 100)}%)`;
}
