// Where the hexes are, from the few centers and corners that the server sends.

import { Areas } from "../map/areas.js";

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function letters(column) {
  if (column < 0) return "";
  return letters(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));
}

export const latticeOf = (sent) => (sent.areas ? new AreaLattice(sent) : new Lattice(sent));

/** The same questions, of a map of areas. */
class AreaLattice extends Areas {
  constructor({ whole, areas }) {
    super([]);
    this.whole = this.focus = whole;
    this.heart = [whole[2] / 2, whole[3] / 2];
    this.reshape({ whole, areas });
  }

  /** Returns whether the page can go on with the map as it now is. */
  reshape({ whole, areas }) {
    if (!areas) return false;
    Object.assign(this, new Areas(areas.map(([name, x, y, outline, links]) => ({ name, x, y, outline, links }))));
    return `${whole}` === `${this.whole}`;
  }

  around(area, reach) {
    return [area, ...(reach ? area.links.map((name) => this.named(name)) : [])];
  }

  outline({ outline }) {
    return outline;
  }
}

class Lattice {
  constructor(sent) {
    Object.assign(this, sent);
    const [[[left, top], , [right]], , [[, bottom]]] = this.centers;
    this.origin = { x: left, y: top };
    this.pitch = { x: (right - left) / 2, y: (bottom - top) / 2 };
    // What the map's view expects of a grid.
    this.focus = this.whole;
    this.heart = [this.whole[2] / 2, this.whole[3] / 2];
  }

  /** Columns and rows count from 0 here. One that is off the map gives the nearest on it. */
  hex(anyColumn, anyRow) {
    const [column, row] = [clamp(anyColumn, 0, this.columns - 1), clamp(anyRow, 0, this.rows - 1)];
    const [x, y] = this.centers[row % 2][column % 2];
    return {
      column,
      row,
      name: `${letters(column)}${row + 1}`,
      x: x + (column - (column % 2)) * this.pitch.x,
      y: y + (row - (row % 2)) * this.pitch.y,
    };
  }

  reshape(sent) {
    return ["whole", "corners"].every((key) => `${sent[key]}` === `${this[key]}`);
  }

  beside({ column, row }, across, down) {
    return this.hex(column + across, row + down);
  }

  named(name) {
    const [, alpha, digits] = name?.match(/^([A-Z]+)(\d+)$/) ?? [];
    if (!alpha) return null;
    const column = [...alpha].reduce((sum, letter) => sum * 26 + letter.charCodeAt() - 64, 0);
    return this.hex(column - 1, digits - 1);
  }

  nearest(point) {
    const column = Math.round((point.x - this.origin.x) / this.pitch.x);
    const row = Math.round((point.y - this.origin.y) / this.pitch.y);
    return closest(point, this.block(this.hex(column, row), 1));
  }

  /** The hex under a point, if it is on the map. */
  at(point) {
    const hex = this.nearest(point);
    return gap(hex, point) <= Math.hypot(...this.corners[0]) ? hex : null;
  }

  cornerAt(point) {
    const hex = this.nearest(point);
    const corner = ([x, y], n) => ({ name: `${hex.name}.${n}`, x: hex.x + x, y: hex.y + y });
    return closest(point, this.corners.map(corner));
  }

  /** The two ends of the hexside that is nearest to a point. */
  sideAt(point) {
    const hex = this.nearest(point);
    const ends = this.corners.map(([x, y]) => this.cornerAt({ x: hex.x + x * 0.9, y: hex.y + y * 0.9 }));
    return ends.sort((a, b) => gap(a, point) - gap(b, point)).slice(0, 2);
  }

  /** The hexes that a brush looks as if it covers. The server decides. */
  around(hex, reach) {
    const width = Math.max(this.pitch.x, this.pitch.y);
    const within = (near) => gap(near, hex) <= width * reach + 2;
    return [...new Map(this.block(hex, reach).filter(within).map((h) => [h.name, h])).values()];
  }

  block({ column, row }, reach) {
    const steps = Array.from({ length: 2 * reach + 1 }, (_, step) => step - reach);
    return steps.flatMap((down) => steps.map((across) => this.hex(column + across, row + down)));
  }

  outline({ x, y }) {
    return `M${this.corners.map(([across, down]) => `${x + across} ${y + down}`).join(" ")}z`;
  }

  /** The rectangle of hexes in a box and some way beyond it, such as A1:Z30, and their number. */
  window({ x, y, width, height }, margin) {
    const [across, down] = [width * margin, height * margin];
    const first = this.nearest({ x: x - across, y: y - down });
    const last = this.nearest({ x: x + width + across, y: y + height + down });
    const size = (last.column - first.column + 1) * (last.row - first.row + 1);
    return { first, last, size, name: `${first.name}:${last.name}` };
  }
}

function closest(point, places) {
  return places.reduce((best, place) => (gap(place, point) < gap(best, point) ? place : best));
}
