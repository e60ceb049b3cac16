// The map editor's keyboard.

import { ARROWS, ZOOM_KEYS } from "../map/view.js";
import { isTyping } from "./saving.js";

export function watchKeys(editor, hand, chooseTool) {
  const { view, sheet } = hand;
  const brushes = () => [...(hand.form?.elements.brush ?? [])];
  const brushBy = (step) => brushes()[brushes().findIndex(({ checked }) => checked) + step]?.click();
  const anywhere = {
    "[": () => brushBy(-1),
    "]": () => brushBy(1),
    F: () => brushes().at(-1)?.click(),
    ESCAPE: () => hand.abandon(),
  };

  function onTheMap(event) {
    if (event.key in ARROWS) {
      hand.point(sheet.lattice.beside(hand.cursor, ...ARROWS[event.key]));
      view.follow(hand.cursor);
    } else if (event.key === "Enter") {
      hand.enter(event.shiftKey);
    } else {
      return;
    }
    event.preventDefault();
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    const key = event.key.toUpperCase();
    const tool = [...editor.querySelectorAll("[data-key]")].find((link) => link.dataset.key === key);
    if (key === " " && (view.window.matches(":hover") || event.target === view.window)) {
      event.preventDefault();
      editor.classList.add("panning");
    } else if (tool) chooseTool(tool.dataset.tool);
    else if (key in ZOOM_KEYS) view.zoom(ZOOM_KEYS[key]);
    else if (key in anywhere) anywhere[key]();
    else if (/^[1-9]$/.test(key)) hand.form?.querySelector(".choices")?.elements[key - 1]?.click();
    else if (event.target === view.window) onTheMap(event);
  });
  document.addEventListener("keyup", ({ key }) => key === " " && editor.classList.remove("panning"));
  addEventListener("blur", () => editor.classList.remove("panning"));
}
