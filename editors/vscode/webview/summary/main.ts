import type { ToSummary } from "../../src/messages";
import type { Summary } from "../../src/protocol";
import { counted } from "../../src/wording";
import { button, element } from "../dom";
import { host } from "../host";
import "./summary.css";

let count = 0;
const resize = (change: number) => host.postMessage({ type: "resize", sentences: count + change });

const heading = element("h1", "");
const source = element("p", "muted");
const sentences = element("ol", "sentences");
const shorter = button("Shorter", "", () => resize(-1));
const feedback = element("span", "muted");
const actions = element(
  "div",
  "actions",
  button("Insert", "primary", () => host.postMessage({ type: "insert" })),
  button("Copy", "secondary", () => host.postMessage({ type: "copy" })),
  feedback,
  shorter,
  button("Longer", "", () => resize(1)),
);
const content = element("main", "", heading, source, sentences, actions);
const notice = element("p", "notice");
feedback.role = notice.role = "status";
content.hidden = true;
document.body.append(notice, content);

window.addEventListener("message", ({ data }: MessageEvent<ToSummary>) => {
  feedback.textContent = data.type === "copied" ? "Copied" : "";
  if (data.type === "copied") return;
  content.hidden = data.type === "notice";
  notice.hidden = !content.hidden;
  if (data.type === "notice") {
    notice.textContent = data.text;
    return;
  }
  count = data.sentences.length;
  shorter.disabled = count <= 1;
  heading.textContent = data.heading;
  source.textContent = `${counted(count, "sentence")} of your own, from ${data.name}`;
  sentences.replaceChildren(...data.sentences.map(item));
});
host.postMessage({ type: "ready" });

function item({ text, range }: Summary["sentences"][number]): HTMLElement {
  const jump = button(`line ${range.start.line + 1}`, "jump", () =>
    host.postMessage({ type: "reveal", range, takeFocus: true }),
  );
  return element("li", "", element("span", "text", text), jump);
}
