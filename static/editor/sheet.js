// What the map shows: the server's drawing, the picture beneath it, and the marks above it.

import { isIdle } from "./saving.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGINS = [0.5, 0.25, 0.08];

export class Sheet {
  constructor(editor, lattice) {
    this.editor = editor;
    this.lattice = lattice;
    this.marks = editor.querySelector(".map-marks");
    this.picture = editor.querySelector(".backdrop image");
    this.wet = new Set();
    this.asked = 0;
    this.pin = this.mark("pin");
    this.chosen = this.mark("chosen");
    this.pointer = this.mark("pointer");
    this.place(JSON.parse(document.getElementById("placement").textContent));
  }

  mark(className, paint = "") {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("class", className);
    path.dataset.paint = paint;
    this.marks.append(path);
    return path;
  }

  outline(path, hexes) {
    path.setAttribute("d", hexes.map((hex) => this.lattice.outline(hex)).join(""));
  }

  place(placement) {
    this.placement = placement;
    if (!this.picture || !placement.width) return;
    for (const key of ["x", "y", "width", "height"]) this.picture.setAttribute(key, placement[key]);
    this.picture.setAttribute("opacity", placement.opacity / 100);
    this.pin.setAttribute("d", placement.pin ? dot(...placement.pin) : "");
  }

  /** The ids of the units in a hex, the top one first. */
  stack(hex) {
    const counters = this.editor.querySelectorAll(`#map-drawing [data-hex="${hex.name}"]`);
    return [...counters].map((counter) => counter.dataset.unit).reverse();
  }

  townIn(hex) {
    return this.editor.querySelector(`[data-town="${hex.name}"]`)?.textContent ?? "";
  }

  /** A large map is drawn in detail only around what is in sight. */
  look(visible) {
    const { lattice, window: drawn } = this;
    if (!(lattice.columns * lattice.rows > lattice.mostInDetail)) return;
    const windows = MARGINS.map((margin) => lattice.window(visible, margin));
    const wanted = windows.find(({ size }) => size <= lattice.mostInDetail);
    if (wanted && drawn ? holds(drawn, windows.at(-1)) : wanted === drawn) return;
    this.window = wanted;
    this.redraw();
  }

  async redraw() {
    const [asked, dried] = [++this.asked, [...this.wet]];
    const url = `${this.editor.dataset.drawing}?window=${this.window?.name ?? ""}`;
    const drawn = await fetch(url).then((response) => response.json()).catch(() => null);
    if (!drawn) setTimeout(() => asked === this.asked && this.redraw(), 3000);
    if (!drawn || asked !== this.asked) return;
    if (!this.lattice.reshape(drawn.lattice) || drawn.picture !== this.editor.dataset.picture) {
      if (isIdle()) location.reload();
      return;
    }
    document.getElementById("map-drawing").innerHTML = drawn.drawing;
    const tray = document.getElementById("tray");
    if (drawn.tray !== this.tray) tray.innerHTML = this.tray = drawn.tray;
    for (const path of dried) this.wipe(path);
    this.editor.dispatchEvent(new Event("drawn"));
  }

  wipe(path) {
    this.wet.delete(path);
    path.remove();
  }
}

const dot = (x, y) => `M${x - 12} ${y}a12 12 0 1 0 24 0a12 12 0 1 0-24 0`;

function holds(outer, inner) {
  const inside = (axis) => outer.first[axis] <= inner.first[axis] && inner.last[axis] <= outer.last[axis];
  return inside("column") && inside("row");
}
