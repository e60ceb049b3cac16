// A large map comes with a coarse ground and no hex names. This adds the detail where it is in view.

import { shape } from "./marks.js";

const TILE = 2000;
// The least scales at which the ground is detailed, and at which chart.css shows hex names.
export const DETAILED = 0.25;
const NAMED = 0.55;

export function drawDetail(grid, view) {
  if (!("large" in grid.svg.dataset)) return;
  // With room to drag the map some way before the detail ends.
  const { x, y, width, height } = view.visible;
  const box = { x: x - width / 3, y: y - height / 3, width: width * 1.67, height: height * 1.67 };
  drawGround(grid, view.scale >= DETAILED ? tilesIn(box, grid.whole) : []);
  drawNames(grid, view.scale >= NAMED ? grid.places.around(box) : []);
}

function tilesIn({ x, y, width, height }, whole) {
  const starts = (from, length, end) => {
    const first = Math.floor(Math.max(from, 0) / TILE);
    const count = Math.ceil(Math.min(from + length, end) / TILE) - first;
    return Array.from({ length: Math.max(count, 0) }, (_, n) => (first + n) * TILE);
  };
  return starts(y, height, whole[3]).flatMap((top) => starts(x, width, whole[2]).map((left) => [left, top]));
}

/** Tiles that stay are left alone, so that they do not blink. */
function drawGround(grid, tiles) {
  const coarse = grid.svg.querySelector(".ground");
  const url = ([x, y]) => `${coarse.getAttribute("href")}?window=${x}+${y}+${TILE}+${TILE}`;
  const wanted = new Map(tiles.map((tile) => [url(tile), tile]));
  for (const tile of grid.svg.querySelectorAll(".ground-tile")) {
    if (!wanted.delete(tile.getAttribute("href"))) tile.remove();
  }
  for (const [href, [x, y]] of wanted) {
    coarse.after(shape("image", { class: "ground-tile", href, x, y, width: TILE, height: TILE }));
  }
  coarse.setAttribute("visibility", tiles.length ? "hidden" : "visible");
}

/** As lettering.py writes them. */
function drawNames(grid, hexes) {
  const aside = grid.places.flatTopped ? { dx: -15, dy: -39 } : { dy: -41 };
  const names = hexes.map(({ name, x, y }) => shape("text", { x, y, ...aside }, name));
  grid.svg.querySelector(".hex-names").replaceChildren(...names);
}
