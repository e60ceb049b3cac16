// The map's search box answers as you type, and brings what you pick into view.
//
//   sends    map:found   {hex, unit}   on #map; unit is null for a place

const map = document.getElementById("map");
const form = document.getElementById("search");
const box = form.elements.q;
const found = document.getElementById("found");
const links = () => [...found.querySelectorAll("a")];
let searching = false;
let wantsFirst = false;

function close() {
  searching = wantsFirst = false;
  found.hidden = true;
}

function goTo({ dataset }) {
  const unit = dataset.foundUnit ?? null;
  // The sandbox's map may have the unit somewhere else.
  const counter = unit && map.querySelector(`#map-drawing [data-unit="${CSS.escape(unit)}"]`);
  const hex = counter?.dataset.hex ?? dataset.foundHex;
  close();
  map.querySelector(".map-window").focus({ preventScroll: true });
  map.dispatchEvent(new CustomEvent("map:found", { bubbles: true, cancelable: true, detail: { hex, unit } }));
}

box.addEventListener("focus", () => found.hidden && box.select());
box.addEventListener("input", () => {
  searching = Boolean(box.value.trim());
  wantsFirst = false;
  if (!searching) close();
});
form.addEventListener("submit", () => (searching = wantsFirst = true));

found.addEventListener("htmx:afterSwap", () => {
  if (!searching) return;
  found.hidden = false;
  form.querySelector("[role=status]").textContent = found.querySelector("p")?.textContent ?? "";
  const [first] = links();
  if (wantsFirst && first && found.firstElementChild.dataset.asked === box.value) goTo(first);
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful || !searching) return;
  const words = "The search did not get through. Try it again.";
  const note = Object.assign(document.createElement("p"), { className: "notice", textContent: words });
  found.replaceChildren(note);
  found.hidden = false;
});

found.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo(link);
});

form.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (found.hidden || !(step || event.key === "Escape")) return;
  event.preventDefault();
  const stops = [box, ...links()];
  const next = step ? stops.indexOf(document.activeElement) + step : 0;
  stops.at(next % stops.length).focus();
  if (!step) close();
});

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => form.contains(target) || close());
}

map.addEventListener("keydown", (event) => {
  if (event.key !== "/" || !event.target.matches(".map-window")) return;
  event.preventDefault();
  box.focus();
});
