// The map editor's page: joins the view, the tools' forms, the tray and the server.

import { View } from "../map/view.js";
import { Hand } from "./hand.js";
import { watchKeys } from "./keys.js";
import { latticeOf } from "./lattice.js";
import { saving } from "./saving.js";
import { Sheet } from "./sheet.js";

const editor = document.getElementById("map-editor");
const map = document.getElementById("map");
const tray = document.getElementById("tray");
const formOf = (operation) => editor.querySelector(`[data-operation="${operation}"]`);
const units = formOf("unit").elements.unit;
const query = new URLSearchParams(location.search);

map.classList.add("live");
const lattice = latticeOf(JSON.parse(document.getElementById("lattice").textContent));
const sheet = new Sheet(editor, lattice);
const view = new View(map, lattice, () => sheet.look(view.visible));
const hand = new Hand(editor, sheet, view);

function chooseTool(name) {
  hand.abandon();
  hand.refusal.hidden = true;
  editor.dataset.tool = name;
  for (const link of editor.querySelectorAll(".tools a")) link.ariaCurrent = link.dataset.tool === name;
  for (const panel of editor.querySelectorAll("[data-panel]")) panel.hidden = panel.dataset.panel !== name;
  history.replaceState(null, "", `?tool=${name}${location.hash}`);
  showChosenUnit();
}

function showChosenUnit() {
  for (const button of tray.querySelectorAll("button")) button.ariaPressed = button.dataset.unit === units.value;
  const counter = editor.querySelector(`#map-drawing [data-unit="${units.value}"]`);
  const hex = editor.dataset.tool === "unit" && lattice.named(counter?.dataset.hex);
  sheet.outline(sheet.chosen, hex ? [hex] : []);
  const link = document.getElementById("unit-page");
  Object.assign(link, { hidden: !units.value, href: link.dataset.pattern.replace(/_\/$/, `${units.value}/`) });
}

/** Once a unit has left the tray, the next one is ready for the next click. */
function takeNextFromTray(before) {
  const waiting = [...tray.querySelectorAll("button")].map((button) => button.dataset.unit);
  const place = before.indexOf(units.value);
  if (place >= 0 && waiting.length && !waiting.includes(units.value)) {
    units.value = waiting[Math.min(place, waiting.length - 1)];
  }
  return waiting;
}

let waiting = takeNextFromTray([]);
if (waiting.length && !query.has("unit")) units.value = waiting[0];
showChosenUnit();
units.addEventListener("change", showChosenUnit);
editor.addEventListener("drawn", () => {
  waiting = takeNextFromTray(waiting);
  if (editor.dataset.tool === "unit") showChosenUnit();
});

for (const type of ["pointerdown", "click"]) {
  tray.addEventListener(type, (event) => {
    const unit = event.target.closest("button")?.dataset.unit;
    if (!unit) return;
    units.value = unit;
    showChosenUnit();
    if (type === "pointerdown" && !event.button) hand.begin(false, unit);
    else hand.abandon();
  });
}

editor.querySelector(".tools").addEventListener("click", (event) => {
  const name = event.target.closest("a")?.dataset.tool;
  if (!name) return;
  event.preventDefault();
  chooseTool(name);
});

editor.addEventListener("submit", async (event) => {
  const form = event.target;
  // These two change the whole page, so they go as plain forms.
  if (["picture", "resize"].includes(form.dataset.operation)) return;
  event.preventDefault();
  const sent = hand.submit(form);
  if (["town", "area"].includes(form.dataset.operation)) {
    const { name, where } = form.elements;
    const typed = [name.value, where.value];
    name.value = where.value = "";
    sheet.outline(sheet.chosen, []);
    view.window.focus();
    if (!(await sent) && !name.value) [name.value, where.value] = typed;
  } else if (form.dataset.operation === "place-picture" && (await sent)) {
    form.reset();
  }
});

document.getElementById("history").addEventListener("submit", (event) => {
  event.preventDefault();
  hand.submit(event.target, {}, null, event.submitter.formAction);
});

formOf("picture").addEventListener("change", ({ currentTarget }) => currentTarget.requestSubmit());
formOf("fade-picture")?.addEventListener("change", ({ currentTarget }) => hand.submit(currentTarget));
formOf("fade-picture")?.addEventListener("input", ({ target }) => {
  sheet.place({ ...sheet.placement, opacity: target.value });
});

saving.addEventListener("idle", () => sheet.redraw());
saving.addEventListener("answer", ({ detail: { placement } }) => {
  sheet.place(placement);
  for (const input of editor.querySelectorAll('[data-operation$="-picture"] input')) {
    if (input.name in placement) input[input.type === "range" ? "value" : "placeholder"] = placement[input.name];
  }
});

watchKeys(editor, hand, chooseTool);

const sought = lattice.named(query.get("at"));
if (sought) {
  view.go({ ...sought, scale: Math.max(view.scale, 0.9) });
  sheet.outline(sheet.chosen, [sought]);
  hand.point(sought);
}
