// The places and counters of one drawing, from the measures that its SVG gives.

import { Areas } from "./areas.js";

const HEX_REACH = 58;

const numbers = (text) => text.split(" ").map(Number);
const letters = (n) => (n < 26 ? "" : letters(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

class Hexes {
  constructor({ lattice, flatTopped }) {
    this.flatTopped = flatTopped !== undefined;
    [this.columns, this.rows, this.left, this.top, this.width, this.pitch] = numbers(lattice);
  }

  /** The hex in a column and a row, counted from 0, if it is on the map. */
  cell(column, row) {
    if (column < 0 || row < 0 || column >= this.columns || row >= this.rows) return undefined;
    const [place, line] = this.flatTopped ? [row, column] : [column, row];
    const [along, across] = [this.width * (place + (line % 2) / 2), this.pitch * line];
    const [x, y] = this.flatTopped ? [across, along] : [along, across];
    return { name: letters(column) + (row + 1), x: this.left + x, y: this.top + y, column, row };
  }

  named(name) {
    const [, column, row] = /^([A-Z]+)(\d+)$/.exec(name) ?? [];
    const number = (sum, letter) => sum * 26 + letter.charCodeAt(0) - 64;
    return column && this.cell([...column].reduce(number, 0) - 1, row - 1);
  }

  /** The hexes in a box and just around it, or else those at the nearest edge of the map. */
  around({ x, y, width = 0, height = 0 }) {
    const [across, down] = this.flatTopped ? [this.pitch, this.width] : [this.width, this.pitch];
    const span = (start, length, step, count) => {
      const [first, last] = [Math.floor(start / step) - 1, Math.ceil((start + length) / step) + 1]
        .map((n) => Math.min(Math.max(n, 0), count - 1));
      return Array.from({ length: last - first + 1 }, (_, n) => first + n);
    };
    const columns = span(x - this.left, width, across, this.columns);
    return span(y - this.top, height, down, this.rows)
      .flatMap((row) => columns.map((column) => this.cell(column, row)));
  }

  nearest(point) {
    return this.around(point).reduce((best, hex) => (gap(hex, point) < gap(best, point) ? hex : best));
  }

  /** The hex under a point, if any. */
  at(point) {
    const hex = this.nearest(point);
    return gap(hex, point) <= HEX_REACH ? hex : undefined;
  }

  /** The hex some columns and rows away, or the same one at the edge of the map. */
  beside(hex, columns, rows) {
    return this.cell(hex.column + columns, hex.row + rows) ?? hex;
  }
}

function areasIn(svg) {
  return [...svg.querySelectorAll(".areas path")].map((path) => {
    const [x, y] = numbers(path.dataset.center);
    return { name: path.dataset.area, x, y, outline: path.getAttribute("d") };
  });
}

export class Grid {
  constructor(svg) {
    this.svg = svg;
    this.whole = numbers(svg.getAttribute("viewBox"));
    this.focus = numbers(svg.dataset.focus);
    this.heart = numbers(svg.dataset.heart);
    this.lap = Number(svg.dataset.lap ?? 0);
    this.places = svg.dataset.lattice ? new Hexes(svg.dataset) : new Areas(areasIn(svg), this.lap);
  }

  /** A hex or an area, with the `x` and `y` of its center. */
  hex(name) {
    return this.places.named(name);
  }

  /** The attributes of a path just inside a place's edge, for a group at its center. */
  edge({ x, y, outline }) {
    if (outline) return { d: outline, transform: `translate(${-x} ${-y})` };
    return { d: this.svg.dataset.outline, transform: "scale(.96)" };
  }

  /** The counters in a hex, the top one first. */
  stack(name) {
    return [...this.svg.querySelectorAll(`[data-hex="${CSS.escape(name)}"]`)].reverse();
  }

  counter(unit) {
    return this.svg.querySelector(`[data-unit="${CSS.escape(unit)}"]`);
  }

  place(name) {
    const town = this.svg.querySelector(`[data-town="${CSS.escape(name)}"]`);
    return town && town.textContent !== name ? `${name} (${town.textContent})` : name;
  }
}

export const nameOf = (counter) => counter.querySelector("title").textContent;
