import type { ToMap } from "../../src/messages";
import { counted } from "../../src/wording";
import { button, element } from "../dom";
import { host } from "../host";
import { DETAILS } from "./folding";
import type { Detail } from "./folding";
import { enableKeyboard } from "./keyboard";
import { legend } from "./legend";
import { enablePointer } from "./pointer";
import { Tree } from "./tree";
import "./map.css";

interface Choices {
  detail: Detail;
  legend: boolean;
}

let choices = (host.getState() as Choices | undefined) ?? { detail: "Paragraphs", legend: true };
const tree = new Tree(choices.detail);
enableKeyboard(tree);
enablePointer(tree);

const name = element("strong", "");
const counts = element("span", "muted");
const detailButtons = DETAILS.map((detail) =>
  button(detail, "", () => {
    choose({ detail });
    tree.setDetail(detail);
  }),
);
const legendButton = button("Legend", "", () => choose({ legend: !choices.legend }));
const legendView = legend();
const content = element(
  "main",
  "",
  element(
    "header",
    "toolbar",
    element("span", "about", name, counts),
    element("span", "segments", ...detailButtons),
    legendButton,
  ),
  element(
    "div",
    "columns muted",
    element("span", "axis", element("span", "", "opening"), element("span", "", "close")),
    element("span", "label", "key sentence"),
  ),
  tree.list.view,
  legendView,
);
const notice = element("p", "notice");
notice.role = "status";
content.hidden = true;
document.body.append(notice, content);
choose({});

window.addEventListener("focus", focusList);
window.addEventListener("message", ({ data }: MessageEvent<ToMap>) => {
  if (data.type === "cursor") {
    tree.follow(data.cursor);
  } else if (data.type === "notice") {
    explain(data.text);
  } else if (data.map.paragraphs.length === 0) {
    explain("Write a paragraph, and it will show here.");
  } else {
    explain("");
    name.textContent = data.name;
    counts.textContent = `${counted(data.map.words, "word")}, ${counted(data.map.findings.length, "finding")}`;
    tree.show(data.map, data.cursor);
    focusList();
  }
});
host.postMessage({ type: "ready" });

function choose(change: Partial<Choices>): void {
  choices = { ...choices, ...change };
  host.setState(choices);
  for (const option of detailButtons)
    option.ariaPressed = String(option.textContent === choices.detail);
  legendButton.ariaPressed = String(choices.legend);
  legendView.hidden = !choices.legend;
}

function explain(text: string): void {
  notice.textContent = text;
  notice.hidden = !text;
  content.hidden = !!text;
}

/** Only while the page has the focus anyway: it must never be taken from someone who is typing. */
function focusList(): void {
  if (document.hasFocus() && document.activeElement === document.body) tree.list.view.focus();
}
