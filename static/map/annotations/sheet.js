// The annotations' layer. The server draws them; this only sketches a change until it has.

import { shape } from "../marks.js";
import { nearTo } from "../seam.js";
import { onSheet, read, shiftWithin, written } from "./strokes.js";

export class Sheet {
  constructor(svg) {
    this.svg = svg;
    this.saved = svg.querySelector(".annotations-saved");
    this.sketches = svg.querySelector(".annotations-sketch");
    this.size = [svg.viewBox.baseVal.width, svg.viewBox.baseVal.height];
    this.lap = Number(svg.dataset.lap ?? 0);
    this.handles = svg.appendChild(shape("g", { class: "annotation-handles" }));
    this.readRecords();
  }

  /** Pixels to the sheet's unit. */
  get scale() {
    return this.svg.getBoundingClientRect().width / this.size[0];
  }

  /** On a map that wraps it may lie beyond either edge, on the lap that is `near` an x. */
  pointOf({ clientX, clientY }, near) {
    const { left, top } = this.svg.getBoundingClientRect();
    const point = [(clientX - left) / this.scale, (clientY - top) / this.scale];
    const [x, y] = onSheet(point, this.size);
    return [this.lap ? nearTo({ x: Math.round(point[0]) }, near ?? point[0], this.lap).x : x, y];
  }

  /** As they are posted: a figure that crosses the seam runs on past the east edge. */
  written(points) {
    const west = Math.min(...points.map(([x]) => x));
    const shift = this.lap && this.lap * Math.floor(west / this.lap);
    return written(points.map(([x, y]) => [x - shift, y]));
  }

  /** As much of a shift as the sheet allows. */
  allowed(points, shift) {
    const [across, down] = shiftWithin(points, shift, this.size);
    return [this.lap ? shift[0] : across, down];
  }

  replace(html) {
    this.saved.innerHTML = html;
    this.sketches.replaceChildren();
    this.readRecords();
  }

  /** By key: {key, revision, kind, points, text, color, by}, with the points as they are posted. */
  readRecords() {
    const records = [...this.saved.children].map(({ dataset }) => ({ ...dataset, revision: +dataset.revision }));
    this.records = new Map(records.map((record) => [record.key, record]));
  }

  elementsOf(key) {
    return this.svg.querySelectorAll(`.annotation[data-key="${key}"]`);
  }

  /** A bare line or cross, in place of any earlier sketch of the same annotation. */
  sketch({ key, kind, color, points }) {
    this.unsketch(key);
    const body = kind === "note"
      ? placed(read(points)[0], shape("path", { class: "wax", d: "M-5-5 5 5M5-6-5 5" }))
      : shape("polyline", { class: "wax", points });
    const lapped = this.lap ? [shape("g", { transform: `translate(${-this.lap})` }, body.cloneNode(true))] : [];
    this.sketches.append(shape("g", { class: "annotation", "data-key": key, "data-color": color }, body, ...lapped));
  }

  unsketch(key) {
    this.sketches.querySelector(`[data-key="${key}"]`)?.remove();
  }

  /** Slide what is drawn of an annotation, so that it starts at a point. */
  slide(key, [x, y]) {
    const element = this.saved.querySelector(`[data-key="${key}"]`);
    if (!element) return;
    const [[fromX, fromY]] = read(element.dataset.points);
    element.setAttribute("transform", `translate(${x - fromX} ${y - fromY})`);
  }

  /** Light up one annotation, or none, with a handle on each point of an arrow or a line. */
  highlight(record) {
    for (const element of this.saved.children) {
      element.classList.toggle("chosen", element.dataset.key === record?.key);
    }
    const points = record && record.kind !== "note" ? read(record.points) : [];
    this.handles.replaceChildren(...points.map(([x, y], index) => {
      const point = [this.lap ? x % this.lap : x, y];
      const circles = [shape("circle", { class: "grip", r: 15 }), shape("circle", { r: 5.5 })];
      return shape("g", { "data-handle": index }, placed(point, ...circles));
    }));
  }
}

function placed([x, y], ...children) {
  return shape("g", { transform: `translate(${x} ${y})` }, shape("g", { class: "lettering" }, ...children));
}
