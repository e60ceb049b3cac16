// The areas of a map, which answer the questions that a grid of hexes answers by arithmetic.

import { nearTo } from "./seam.js";

const pen = new OffscreenCanvas(1, 1).getContext("2d");
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const least = (areas, cost) => areas.reduce((best, area) => (cost(area) < cost(best) ? area : best), areas[0]);

export class Areas {
  /** Each has a `name`, its center's `x` and `y`, and its `outline` as a path. */
  constructor(areas, lap = 0) {
    this.lap = lap;
    this.all = areas;
    this.byName = new Map(areas.map((area) => [area.name, area]));
  }

  named(name) {
    return this.byName.get(name);
  }

  /** The area under a point, if any. */
  at(point) {
    return this.all.find((area) => pen.isPointInPath((area.path ??= new Path2D(area.outline)), point.x, point.y));
  }

  nearest(point) {
    return this.at(point) ?? least(this.all, (area) => gap(area, point));
  }

  /** For the arrow keys: the nearest that lies that way, and the more squarely the better. */
  beside(from, across, down) {
    const east = (area) => nearTo({ x: area.x }, from.x, this.lap).x - from.x;
    const ahead = (area) => east(area) * across + (area.y - from.y) * down;
    const aside = (area) => Math.abs(east(area) * down - (area.y - from.y) * across);
    return least(this.all.filter((area) => ahead(area) > 0), (area) => ahead(area) + 2 * aside(area)) ?? from;
  }
}
