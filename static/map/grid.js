// The hexes and counters of one drawing, from the measures that its SVG gives.

const numbers = (text) => text.split(" ").map(Number);
const letters = (n) => (n < 26 ? "" : letters(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));

export class Grid {
  constructor(svg) {
    this.svg = svg;
    this.outline = svg.dataset.outline;
    this.flatTopped = "flatTopped" in svg.dataset;
    this.whole = numbers(svg.getAttribute("viewBox"));
    this.focus = numbers(svg.dataset.focus);
    this.heart = numbers(svg.dataset.heart);
    [this.columns, this.rows, this.left, this.top, this.width, this.pitch] = numbers(svg.dataset.lattice);
  }

  /** The hex in a column and a row, counted from 0, if it is on the map. */
  at(column, row) {
    if (column < 0 || row < 0 || column >= this.columns || row >= this.rows) return undefined;
    const [place, line] = this.flatTopped ? [row, column] : [column, row];
    const [along, across] = [this.width * (place + (line % 2) / 2), this.pitch * line];
    const [x, y] = this.flatTopped ? [across, along] : [along, across];
    return { name: letters(column) + (row + 1), x: this.left + x, y: this.top + y, column, row };
  }

  hex(name) {
    const [, column, row] = /^([A-Z]+)(\d+)$/.exec(name) ?? [];
    const number = (sum, letter) => sum * 26 + letter.charCodeAt(0) - 64;
    return column && this.at([...column].reduce(number, 0) - 1, row - 1);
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
      .flatMap((row) => columns.map((column) => this.at(column, row)));
  }

  nearest({ x, y }) {
    let best = { distance: Infinity };
    for (const hex of this.around({ x, y })) {
      const distance = Math.hypot(hex.x - x, hex.y - y);
      if (distance < best.distance) best = { hex, distance };
    }
    return best;
  }

  /** The hex some columns and rows away, or the same one at the edge of the map. */
  beside(name, columns, rows) {
    const hex = this.hex(name);
    return this.at(hex.column + columns, hex.row + rows) ?? hex;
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
    return town ? `${name} (${town.textContent})` : name;
  }
}

export const nameOf = (counter) => counter.querySelector("title").textContent;
