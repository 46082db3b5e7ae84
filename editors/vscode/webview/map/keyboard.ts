import { cargoOf, step } from "./moves";
import { parentOf } from "./rows";
import type { Tree } from "./tree";

/** The keys of VS Code's own trees, and Alt with an arrow to move text as it moves a line. */
export function enableKeyboard(tree: Tree): void {
  const { list } = tree;
  const page = (direction: number) =>
    tree.select(list.indexAt(list.topOf(tree.selected) + direction * list.view.clientHeight));
  const isOpen = () => tree.rows[tree.selected]?.open;

  function move(direction: "up" | "down"): void {
    const row = tree.rows[tree.selected];
    if (!tree.map || !row) return;
    const cargo = cargoOf(tree.map, row);
    tree.move(cargo.paragraphs, step(cargo, direction), false);
  }

  const actions: Record<string, (at: number) => void> = {
    ArrowUp: (at) => tree.select(at - 1),
    ArrowDown: (at) => tree.select(at + 1),
    ArrowLeft: (at) => (isOpen() ? tree.toggle(at) : tree.select(parentOf(tree.rows, at))),
    ArrowRight: (at) => (isOpen() ? tree.select(at + 1) : tree.toggle(at)),
    PageUp: () => page(-1),
    PageDown: () => page(1),
    Home: () => tree.select(0),
    End: () => tree.select(tree.rows.length - 1),
    Enter: (at) => tree.jump(at, true),
    " ": (at) => tree.jump(at, false),
    "Alt+ArrowUp": () => move("up"),
    "Alt+ArrowDown": () => move("down"),
  };

  list.view.addEventListener("keydown", (event) => {
    const action = actions[event.altKey ? `Alt+${event.key}` : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // VS Code would otherwise run its own binding for the key too.
    event.stopPropagation();
    action(tree.selected);
  });
}
