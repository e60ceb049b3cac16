// A crowded map comes with the counters and names of one window. This gets the one in view.

import { DETAILED } from "./detail.js";

// WIDEST is WIDEST_WINDOW in crowding.py. Windows snap to STEP, so that readers share them.
const [WIDEST, STEP] = [9000, 1000];

let asking = null;

// So that the drawing which a save brings back is of the same window.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const drawn = document.querySelector("#map-drawing > svg")?.dataset.window;
  if (drawn) detail.headers["Map-Window"] = drawn;
});

export async function fetchWindow(grid, view) {
  const { svg } = grid;
  if (!svg.dataset.window || view.scale < DETAILED) return;
  const { x, y, width, height } = view.visible;
  const [across, down] = [middlePart(x, width), middlePart(y, height)];
  const [left, top, wide, high] = svg.dataset.window.split(" ").map(Number);
  if (covers(left, wide, across) && covers(top, high, down)) return;
  const [[newLeft, newWide], [newTop, newHigh]] = [across, down].map(widened);
  const url = new URL(svg.dataset.windows, location.href);
  url.searchParams.set("window", [newLeft, newTop, newWide, newHigh].join(" "));
  asking?.abort();
  asking = new AbortController();
  try {
    const answer = await fetch(url, { signal: asking.signal, redirect: "error" });
    const drawing = answer.ok && (await answer.text());
    // A save may have brought a newer drawing meanwhile.
    if (drawing && svg.isConnected) svg.parentNode.innerHTML = drawing;
  } catch {
    // The squares still show where the stacks are, and the next move of the map asks again.
  }
}

/** As much of a span as a window can cover. */
function middlePart(start, length) {
  const kept = Math.min(length, WIDEST - 2 * STEP);
  return [start + (length - kept) / 2, start + (length + kept) / 2];
}

const covers = (start, length, [from, to]) => start <= from && to <= start + length;

/** Its start and length, with up to a step to spare at each end. */
function widened([from, to]) {
  const start = Math.floor(from / STEP) * STEP;
  return [start, Math.ceil(to / STEP) * STEP - start];
}
