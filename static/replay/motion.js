// From one step's map to another's: counters slide, the front moves, and the rest fades.

import { Grid } from "../map/grid.js";
import { shape } from "../map/marks.js";
import { nearTo } from "../map/seam.js";

// The ground and the names stay in the page, since they are slow to paint.
const FIXED = ".areas, .under, .names, .ground, .ground-tile, .hex-names, .regions, .seas, .rivers, .road-names";
const LINES = [".front.blue path", ".front.red path:not(.teeth)", ".front.red .teeth"];
// Past these, a step is a cut.
const MOST_COUNTERS = 1500;
const MOST_COMPARISONS = 3e6;
const FARTHEST_FRONT = 600;

const numbers = (text) => text.match(/-?[\d.]+/g).map(Number);
const placeOf = (counter) => numbers(counter.parentNode.getAttribute("transform"));
const countersIn = (chart) => new Map([...chart.querySelectorAll(".stack > .counter")].map((each) => [each.dataset.unit, each]));

/** `ways` has the hexes of each unit that did not go straight. With no `duration`, nothing moves. */
export function showScene(chart, fresh, ways, duration) {
  const counters = countersIn(chart);
  const lines = LINES.map((line) => chart.querySelector(line)?.getAttribute("d"));
  const tints = [...chart.querySelectorAll(":not(.leaving) > :is(.held, .homeland, .fog)")];
  refill(chart.querySelector(".under"), fresh.querySelector(".under"), [".ground", ".hex-names"]);
  refill(chart, fresh, [".under", ".names"]);
  if (!duration || counters.size > MOST_COUNTERS) return;

  // A browser may date the start after the next frame, which would then show the end.
  const timing = { duration, easing: "ease-in-out", fill: "backwards" };
  slideCounters(chart, counters, ways, timing);
  LINES.forEach((line, n) => moveLine(chart.querySelector(line), lines[n], timing));
  for (const tint of chart.querySelectorAll(".held, .homeland, .fog")) tint.animate({ opacity: [0, 1] }, timing);
  fadeOut(chart.querySelector(".ground"), tints, timing);
  for (const sign of chart.querySelectorAll(".arrow, .trails, .losses, .battle, .sightings")) {
    sign.animate({ opacity: [0, 0, 1] }, timing);
  }
}

/** The fresh children go in around the `landmarks`, whose places they mark with stand-ins. */
function refill(parent, fresh, landmarks) {
  for (const child of [...parent.children]) if (!child.matches(FIXED)) child.remove();
  const ahead = landmarks.map((each) => parent.querySelector(each));
  for (const child of [...fresh.children]) {
    if (child.matches(FIXED)) ahead.shift();
    else parent.insertBefore(child, ahead[0] ?? null);
  }
}

function slideCounters(chart, before, ways, timing) {
  const [grid, after] = [new Grid(chart), countersIn(chart)];
  for (const [unit, counter] of after) {
    const old = before.get(unit);
    if (!old) counter.animate({ opacity: [0, 1] }, timing);
    if (!old || old.dataset.hex === counter.dataset.hex) continue;
    const [from, to, way = []] = [old.dataset.hex, counter.dataset.hex, ways[unit]];
    const hexes = way[0] === from && way.at(-1) === to ? way : [from, to];
    const end = grid.hex(to);
    const translate = hexes.map((name) => nearTo(grid.hex(name), end.x, grid.lap)).map(({ x, y }) => `${x - end.x}px ${y - end.y}px`);
    counter.animate({ translate }, { ...timing, composite: "add" });
    counter.parentNode.querySelector(".count")?.animate({ opacity: [0, 0, 0, 1] }, timing);
  }
  const gone = [...before].filter(([unit]) => !after.has(unit)).map(([, counter]) => {
    const transform = `translate(${placeOf(counter)})`;
    delete counter.dataset.unit;
    delete counter.dataset.hex;
    return shape("g", { transform }, counter);
  });
  fadeOut(chart.querySelector(".over"), gone, timing);
}

function fadeOut(before, elements, timing) {
  const leaving = shape("g", { class: "leaving", "aria-hidden": true }, ...elements);
  before.before(leaving);
  leaving.animate({ opacity: [1, 0] }, timing).onfinish = () => leaving.remove();
}

/** A front is many short strokes. Each new one comes from the nearest old one, and the reverse. */
function moveLine(path, old, timing) {
  const fresh = path?.getAttribute("d");
  if (!fresh || !old || fresh === old) return;
  const [before, after] = [old, fresh].map((d) => new Set(d.split("M").slice(1)));
  const [come, gone] = [[after, before], [before, after]].map(([own, other]) => [...own].filter((each) => !other.has(each)));
  if ((come.length + gone.length) * (before.size + after.size) > MOST_COMPARISONS) return;
  const [starts, ends] = [before, after].map((strokes) => [...strokes].map(numbers));
  const moves = [
    ...come.map(numbers).map((stroke) => [nearest(stroke, starts), stroke]),
    ...gone.map(numbers).map((stroke) => [stroke, nearest(stroke, ends)]),
  ];
  const still = [...after].filter((each) => before.has(each)).map((each) => `M${each}`).join("");
  const clock = path.animate([], timing);
  (function draw() {
    const share = clock.effect.getComputedTiming().progress;
    if (share === null || !path.isConnected) return path.setAttribute("d", fresh);
    const moving = moves.map(([from, to]) => `M${from.map((at, n) => Math.round(at + (to[n] - at) * share)).join(" ")}`);
    path.setAttribute("d", still + moving.join(""));
    requestAnimationFrame(draw);
  })();
}

/** With no stroke near, as when a pocket closes, it is the stroke's own first point. */
function nearest(stroke, strokes) {
  let [best, least] = [stroke.map((_, n) => stroke[n % 2]), FARTHEST_FRONT * stroke.length];
  for (const other of strokes) {
    const gap = stroke.reduce((sum, at, n) => sum + Math.abs(at - other[n]), 0);
    if (gap < least) [best, least] = [other, gap];
  }
  return best;
}
