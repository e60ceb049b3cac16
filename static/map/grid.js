// The hexes and counters of one drawing, read from the SVG: the board's shape is not repeated here.

const numbers = (text) => text.split(" ").map(Number);

export class Grid {
  constructor(svg) {
    this.svg = svg;
    this.outline = svg.dataset.outline;
    this.flatTopped = "flatTopped" in svg.dataset;
    this.whole = numbers(svg.getAttribute("viewBox"));
    this.focus = numbers(svg.dataset.focus);
    this.heart = numbers(svg.dataset.heart);
    this.hexes = new Map();
    this.rows = [];
    for (const label of svg.querySelectorAll(".hex-names text")) {
      const [x, y] = ["x", "y"].map((axis) => Number(label.getAttribute(axis)));
      // In reading order. A row of flat-topped hexes zigzags, so its start is found by name.
      if (/^A\d/.test(label.textContent)) this.rows.push([]);
      const row = this.rows.at(-1);
      const hex = { name: label.textContent, x, y, row: this.rows.length - 1, column: row.length };
      row.push(hex);
      this.hexes.set(hex.name, hex);
    }
  }

  nearest({ x, y }) {
    let best = { distance: Infinity };
    for (const hex of this.hexes.values()) {
      const distance = Math.hypot(hex.x - x, hex.y - y);
      if (distance < best.distance) best = { hex, distance };
    }
    return best;
  }

  /** The hex some columns and rows away, or the same one at the edge of the map. */
  beside(name, columns, rows) {
    const hex = this.hexes.get(name);
    return this.rows[hex.row + rows]?.[hex.column + columns] ?? hex;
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
