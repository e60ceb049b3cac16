// The replay's controls. Each step is fetched when it is wanted, and the next one ahead of time.

import "../map/map.js";
import { showScene } from "./motion.js";

const SLIDE_MS = 900;
const READING_MS = 1500;
const SCRUB_MS = 160;
const MOST_KEPT = 20e6;

const find = (id) => document.getElementById(id);
const [map, player, play, scrubber] = ["map", "player", "play", "scrubber"].map(find);
const steps = [...find("steps").querySelectorAll("a")];
const neighbors = new Map([[player.querySelector("[rel=prev]"), -1], [player.querySelector("[rel=next]"), 1]]);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const fetched = new Map();

let shown = scrubber.valueAsNumber;
let wanted = shown;
let playing = false;
let loading = false;
let timer;

/** A step's HTML, or null if the campaign has no such step for this reader any more. */
function frameOf(number) {
  if (!fetched.has(number)) {
    const asked = fetch(`${steps[number].pathname}frame/`).then(async (response) => {
      if (response.status === 404 || response.redirected) return null;
      if (!response.ok) throw new Error(response.statusText);
      const text = await response.text();
      if (fetched.size * text.length > MOST_KEPT) fetched.delete(fetched.keys().next().value);
      return text;
    });
    asked.catch(() => fetched.delete(number));
    fetched.set(number, asked);
  }
  return fetched.get(number);
}

const speed = () => Number(find("speed").value);

function point(number) {
  wanted = scrubber.value = number;
  scrubber.setAttribute("aria-valuetext", steps[number].textContent);
  find("step-title").textContent = steps[number].textContent;
  for (const [link, by] of neighbors) {
    // One that lost its address under the keyboard would drop the focus.
    link.href = (steps[number + by] ?? steps[number]).href;
    link.setAttribute("aria-disabled", !steps[number + by]);
  }
}

/** One step loads at a time, so a drag skips those that it has already passed. */
async function go(number, milliseconds = SLIDE_MS / speed()) {
  if (!steps[number]) return;
  point(number);
  if (loading) return;
  loading = true;
  try {
    while (shown !== wanted) {
      const next = wanted;
      if (!show(next, await frameOf(next), milliseconds)) return location.assign(steps[next].href + location.hash);
    }
    if (steps[shown + 1]) frameOf(shown + 1);
    if (playing) goOn(milliseconds + READING_MS / speed());
  } catch {
    setPlaying(false);
    point(shown);
    find("trouble").hidden = false;
  } finally {
    loading = false;
  }
}

/** False if the campaign has changed since the page was made. */
function show(number, html, milliseconds) {
  const frame = new DOMParser().parseFromString(html ?? "", "text/html").getElementById("frame");
  if (frame?.dataset.edition !== player.dataset.edition) return false;
  const { ways, heart } = frame.dataset;
  map.dispatchEvent(new CustomEvent("map:clear"));
  const chart = map.querySelector("#map-drawing > svg");
  showScene(chart, frame.querySelector("svg"), JSON.parse(ways), stillness.matches ? 0 : milliseconds);
  if (heart && find("follow").checked) follow(heart);
  find("caption").replaceChildren(...frame.querySelector("#caption").childNodes);
  find("trouble").hidden = true;
  const title = steps[number].textContent;
  find("announcer").textContent = `${title}. ${find("caption").querySelector("h1").textContent}`;
  document.title = document.title.replace(steps[shown].textContent, title);
  steps[shown].removeAttribute("aria-current");
  steps[number].setAttribute("aria-current", "step");
  shown = number;
  rememberSoon();
  return true;
}

function follow(hex) {
  map.classList.add("following");
  map.dispatchEvent(new CustomEvent("map:show", { detail: { hex } }));
}

/** Browsers refuse a flood of changes to the address. */
function rememberSoon() {
  clearTimeout(rememberSoon.timer);
  rememberSoon.timer = setTimeout(() => history.replaceState(null, "", steps[shown].pathname + location.hash), 150);
}

function goOn(delay) {
  clearTimeout(timer);
  if (steps[shown + 1]) timer = setTimeout(() => go(shown + 1), delay);
  else setPlaying(false);
}

function setPlaying(value) {
  playing = value;
  clearTimeout(timer);
  play.textContent = playing ? "Pause" : "Play";
}

function stepTo(number, milliseconds) {
  setPlaying(false);
  go(number, milliseconds);
}

play.addEventListener("click", () => {
  setPlaying(!playing);
  if (playing) go(steps[wanted + 1] ? wanted + 1 : 0);
});

scrubber.addEventListener("input", () => stepTo(scrubber.valueAsNumber, SCRUB_MS));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const number = neighbors.has(link) ? wanted + neighbors.get(link) : steps.indexOf(link);
  if (!(neighbors.has(link) || number >= 0) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  stepTo(number);
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const taken = event.target.closest("input, select, .map, .tabs");
  if (!by || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  stepTo(wanted + by);
});

// The reader's own pans and zooms must not lag.
for (const type of ["pointerdown", "wheel", "keydown"]) {
  map.addEventListener(type, () => map.classList.remove("following"), { capture: true, passive: true });
}

// A small screen would open on a few hexes, and a replay is about the whole front.
if (!location.hash) map.querySelector('[data-view="fit"]').click();
point(shown);
