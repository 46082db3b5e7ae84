import { element } from "../dom";
import type { Band } from "./heat";
import { strip } from "./strip";

const OPENING = [0.3, 0.2, 0.13, 0.09, 0.06, 0.05, 0.04, 0.04, 0.03, 0.03, 0.03];
const UNDECIDED = OPENING.map(() => 1 / OPENING.length);

export function legend(): HTMLElement {
  const entry = (band: Band, meaning: string) => element("li", "", strip([band]), meaning);
  const key = (name: string) => element("kbd", "", name);
  return element(
    "footer",
    "legend",
    element(
      "p",
      "",
      "Each band is a sentence. Its colour shows where in a text it sounds at home.",
    ),
    element(
      "ul",
      "",
      entry({ shares: OPENING }, "Sounds like an opening"),
      entry({ shares: OPENING.toReversed() }, "Sounds like a close"),
      entry({ shares: UNDECIDED, place: 0.4 }, "Its real place in the section"),
      entry({ shares: UNDECIDED, flagged: true }, "Has a finding"),
    ),
    element(
      "p",
      "muted",
      ...[
        "Click or ",
        key("Enter"),
        " goes to the text. Drag or ",
        key("Alt"),
        key("↑"),
        key("↓"),
        " moves it.",
      ],
    ),
  );
}
