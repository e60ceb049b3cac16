// The tool in the user's hand: turns presses and drags into strokes, and sends each to the server.

import { gap } from "./lattice.js";
import { send } from "./saving.js";
import { STROKES, reachOf } from "./strokes.js";

const STEP = 12;

export class Hand {
  constructor(editor, sheet, view) {
    Object.assign(this, { editor, sheet, view });
    this.readout = editor.querySelector(".map-readout");
    this.refusal = document.getElementById("refusal");
    this.cursor = sheet.lattice.nearest(view.middle);
    // On the frame, so as to come before the view, which pans with whatever is left to it.
    view.map.addEventListener("pointerdown", (event) => this.press(event), { capture: true });
    view.window.addEventListener("contextmenu", (event) => event.preventDefault());
    view.window.addEventListener("pointerleave", () => sheet.outline(sheet.pointer, []));
    document.addEventListener("pointermove", (event) => this.move(event));
    document.addEventListener("pointerup", () => this.release());
    document.addEventListener("pointercancel", () => this.abandon());
  }

  /** The form that the tool's strokes fill in. */
  get form() {
    return this.editor.querySelector("[data-panel]:not([hidden]) form");
  }

  get tool() {
    return STROKES[this.form?.dataset.operation];
  }

  begin(erasing, carried) {
    this.abandon();
    this.refusal.hidden = true;
    this.stroke = this.tool(this.sheet, this.form, erasing, carried);
    this.stroke.form = this.form;
  }

  press(event) {
    if (!this.view.window.contains(event.target)) return;
    if (event.button) {
      event.preventDefault();
      this.grabbed = this.view.pointOf(event);
    } else if (!event.isPrimary) {
      this.abandon();
    } else if (this.tool && !this.editor.classList.contains("panning")) {
      event.stopPropagation();
      this.begin(event.shiftKey);
      this.drag(event);
    }
  }

  /** A quick hand skips hexes between two events, so every few units on the way are passed too. */
  drag(event) {
    const [to, from] = [this.view.pointOf(event), this.last];
    const steps = from ? Math.ceil(gap(from, to) / STEP) : 0;
    for (let step = 1; step < steps; step++) {
      const along = (axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps;
      this.stroke.pass({ x: along("x"), y: along("y") });
    }
    this.stroke.pass(to);
    this.last = to;
  }

  move(event) {
    const point = this.view.pointOf(event);
    const over = this.view.window.contains(document.elementFromPoint(event.clientX, event.clientY));
    if (this.grabbed) {
      const { x, y } = this.view.middle;
      this.view.go({ x: x + this.grabbed.x - point.x, y: y + this.grabbed.y - point.y });
    } else if (this.stroke && event.buttons && over) {
      this.drag(event);
    } else if (this.stroke && event.buttons && this.editor.dataset.tool === "unit") {
      this.stroke.pass((this.last = null));
    }
    const hex = over && this.sheet.lattice.at(point);
    if (hex && hex.name !== this.cursor.name) this.point(hex);
  }

  point(hex) {
    const { sheet } = this;
    this.cursor = hex;
    sheet.outline(sheet.pointer, sheet.lattice.around(hex, this.form ? reachOf(this.form) : 0));
    const units = sheet.stack(hex).map((id) => this.editor.querySelector(`option[value="${id}"]`)?.text);
    this.readout.textContent = [...new Set([hex.name, sheet.townIn(hex)]), ...units].filter(Boolean).join(" · ");
  }

  /** Enter uses the tool at the cursor. A line or a move takes two presses: one for each end. */
  enter(erasing) {
    if (!this.tool) return;
    const { tool } = this.editor.dataset;
    const waiting = tool === "unit" && !this.sheet.stack(this.cursor).length;
    const opening = !this.stroke && !waiting && (["road", "river", "link", "unit", "picture"].includes(tool) || ["merge", "split"].includes(this.form.elements.mode?.value));
    if (!this.stroke) this.begin(erasing);
    this.stroke.pass(this.cursor);
    if (opening) this.readout.textContent = `From ${this.cursor.name}. Go to the other end and press Enter.`;
    else this.finish();
  }

  release() {
    this.grabbed = null;
    if (this.last !== undefined) this.finish();
  }

  finish() {
    const { stroke } = this;
    this.stroke = this.last = undefined;
    const fields = stroke.end();
    if (fields) this.submit(stroke.form, fields, stroke.mark);
    else stroke.mark.remove();
  }

  abandon() {
    this.stroke?.cancel?.();
    this.stroke?.mark.remove();
    this.stroke = this.last = undefined;
  }

  /** The mark stays until a drawing that shows the change takes its place. */
  async submit(form, fields = {}, mark = null, url = form.action) {
    const body = new FormData(form);
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    const { refusal } = await send(url, () => body);
    if (mark) this.sheet.wet.add(mark);
    Object.assign(this.refusal, { hidden: !refusal, textContent: refusal ?? "" });
    return !refusal;
  }
}
