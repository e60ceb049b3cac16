// Brings the map frame to life. All events are on #map:
//
//   sends    map:choose  {hex, unit}   unit is null for bare ground and for a folded stack,
//                                      which spreads out unless the event is canceled
//   takes    map:offer   {unit, hexes, costs} by hex: "move", "road" or "attack"; action points
//   takes    map:show    {hex}
//   takes    map:found   {hex, unit}   goes there and marks it
//
// The contents of #map-drawing may be replaced at any time.

import { drawDetail } from "./detail.js";
import { Grid, nameOf } from "./grid.js";
import { drawMarks } from "./marks.js";
import { ARROWS, View, ZOOM_KEYS } from "./view.js";
import { fetchWindow } from "./windows.js";

const WITH_NEIGHBORS = 174;
const OFFER_WORDS = { move: "Move here", road: "Road move here", attack: "Attack here" };

function start(map) {
  const chart = () => map.querySelector("#map-drawing > svg");
  const pane = map.querySelector(".map-window");
  const state = { chosen: null, unit: null, cursor: null, fan: null, offers: {}, costs: {} };
  let drawnFor = null;
  let grid = new Grid(chart());
  map.classList.add("live");
  pane.setAttribute("role", "application");
  pane.scrollTo(0, 0);
  const view = new View(map, grid, () => {
    addDetail();
    // A fan that is drawn again under a finger would lose the tap.
    if (state.fan && view.fragment !== drawnFor) update({});
  });
  addDetail();

  function addDetail() {
    drawDetail(grid, view);
    fetchWindow(grid, view);
  }

  function update(changes) {
    Object.assign(state, changes);
    drawnFor = view.fragment;
    drawMarks(map.querySelector(".map-marks"), grid, view, state);
  }

  function say(...sentences) {
    map.querySelector(".map-readout").textContent = sentences.filter(Boolean).join(". ");
  }

  function describe(hex) {
    const stack = grid.stack(hex);
    const units = stack.length > 1 ? `${stack.length} units` : stack.map(nameOf)[0];
    const cost = state.costs[hex] && `Cost: ${state.costs[hex]}`;
    say(grid.place(hex), units, OFFER_WORDS[state.offers[hex]], cost);
  }

  function choose(hex, unit) {
    const offered = hex in state.offers;
    const fan = !offered && !unit && grid.stack(hex).length > 1 ? { hex, index: -1 } : null;
    update({ chosen: hex, cursor: hex, fan, unit: offered ? state.unit : unit });
    if (unit && !offered) say(nameOf(grid.counter(unit)));
    else describe(hex);
    const event = new CustomEvent("map:choose", { bubbles: true, cancelable: true, detail: { hex, unit } });
    if (!map.dispatchEvent(event) && state.fan) update({ fan: null });
  }

  function loneUnit(hex) {
    const stack = grid.stack(hex);
    return stack.length === 1 ? stack[0].dataset.unit : null;
  }

  function click(event) {
    // A drag ends in a click too. One from the keyboard has no detail.
    if (view.dragged && event.detail) return event.preventDefault();
    if (event.target.closest("a")) return;
    const counter = event.target.closest("[data-unit]");
    if (event.target.closest(".fan")) {
      if (counter) choose(counter.dataset.hex, counter.dataset.unit);
    } else if (counter) {
      choose(counter.dataset.hex, loneUnit(counter.dataset.hex));
    } else {
      const hex = grid.places.at(view.pointOf(event));
      if (hex) choose(hex.name, loneUnit(hex.name));
      else update({ fan: null });
    }
  }

  function moveCursor(columns, rows) {
    const cursor = grid.hex(state.cursor);
    const hex = cursor ? grid.places.beside(cursor, columns, rows) : grid.places.nearest(view.middle);
    update({ cursor: hex.name, fan: null });
    view.follow(hex);
    describe(hex.name);
  }

  function moveInFan(step) {
    const { hex, index } = state.fan;
    const stack = grid.stack(hex);
    const next = index < 0 ? 0 : (index + step + stack.length) % stack.length;
    update({ fan: { hex, index: next } });
    say(nameOf(stack[next]), `${next + 1} of ${stack.length}`);
  }

  function enter() {
    const { fan, cursor } = state;
    if (fan?.index >= 0) return choose(fan.hex, grid.stack(fan.hex)[fan.index].dataset.unit);
    if (!cursor) return moveCursor(0, 0);
    choose(cursor, loneUnit(cursor));
    if (state.fan) moveInFan(0);
  }

  function press(event) {
    if (event.target !== pane || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow && state.fan) moveInFan(arrow[0] + arrow[1]);
    else if (arrow) moveCursor(...arrow);
    else if (event.key === "Enter" || event.key === " ") enter();
    else if (event.key === "Escape") update(state.fan ? { fan: null } : { chosen: null });
    else if (event.key in ZOOM_KEYS) view.zoom(ZOOM_KEYS[event.key]);
    else return;
    event.preventDefault();
  }

  pane.addEventListener("click", click);
  pane.addEventListener("keydown", press);
  pane.addEventListener("focusin", ({ target }) => {
    if (target === pane || !target.matches(":focus-visible")) return;
    const { x, y } = target.getBoundingClientRect();
    view.follow(view.pointOf({ clientX: x, clientY: y }));
  });

  map.addEventListener("map:offer", ({ detail }) => {
    const unit = detail?.unit ?? null;
    const home = unit && grid.counter(unit)?.dataset.hex;
    update({ unit, offers: detail?.hexes ?? {}, costs: detail?.costs ?? {} });
    if (!home) return;
    update({ chosen: home, cursor: home, fan: null });
    say(nameOf(grid.counter(unit)));
  });
  map.addEventListener("map:show", ({ detail }) => {
    const hex = grid.hex(detail.hex);
    if (!hex) return;
    if (!view.shows(hex, WITH_NEIGHBORS)) view.go(hex);
    const offered = Object.keys(state.offers).filter((name) => name !== detail.hex);
    view.takeIn(hex, offered.map((name) => grid.hex(name)).filter(Boolean));
  });
  map.addEventListener("map:found", ({ detail: { hex, unit } }) => {
    if (!grid.hex(hex)) return;
    view.closeIn(grid.hex(hex));
    const ordering = Object.keys(state.offers).length > 0;
    update({ chosen: hex, cursor: hex, fan: null, unit: ordering ? state.unit : unit });
    describe(hex);
  });

  new MutationObserver(() => {
    if (!chart() || chart() === grid.svg) return;
    grid = new Grid(chart());
    addDetail();
    const stillStacked = state.fan && grid.stack(state.fan.hex).length > 1;
    update({ fan: stillStacked ? { hex: state.fan.hex, index: -1 } : null });
    view.remember();
  }).observe(map.querySelector(".map-sheet"), { childList: true, subtree: true });
}

const map = document.getElementById("map");
if (map?.querySelector("#map-drawing > svg")) start(map);
