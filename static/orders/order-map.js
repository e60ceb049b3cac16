// Ties the map to a list of units, each a [data-unit] row with its legal orders as radio buttons
// or a list. The server says what is legal; this only picks among the orders that it sent.

import { awaitsDestination, marchTo } from "./destination.js";

const map = document.getElementById("map");

// Where two orders end in one hex, a tap means the earlier of these.
const BY_TAP = ["attack", "move", "road", "support", "strike", "transfer"];
const SHOWN_AS = { support: "attack", strike: "attack", transfer: "move" };

const tell = (name, detail) => map.dispatchEvent(new CustomEvent(name, { detail }));

/** The top one first. */
const unitsIn = (hex) =>
  [...map.querySelectorAll(`#map-drawing [data-hex="${CSS.escape(hex)}"]`)].map((each) => each.dataset.unit).reverse();

function pick(order) {
  const list = order.closest("select");
  if (!list) return order.click();
  order.selected = true;
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A browser drops a click if what was pressed is replaced, so a new drawing waits for the finger. */
function holdStillWhilePressed() {
  let pressed = false;
  let drawing = null;
  const release = () => {
    if (pressed || !drawing) return;
    document.getElementById("map-drawing").replaceChildren(...drawing.childNodes);
    drawing = null;
  };
  map.addEventListener("pointerdown", ({ button }) => (pressed = !button), { capture: true });
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => {
      pressed = false;
      setTimeout(release);
    });
  }
  document.body.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (detail.target.id !== "map-drawing") return;
    drawing = pressed ? detail.fragment : null;
    detail.shouldSwap = !pressed;
  });
}

/**
 * A tap on the map orders the chosen unit, and only the user chooses one: an open row is not enough.
 * A tap that does either is canceled, so that the page does nothing else with it.
 *
 * `unlisted` is told of a tapped unit that has no row. `commands` says whether a unit is the user's
 * even so, and `isIdle` whether a tap on its stack should go straight to it.
 *
 * Whoever puts in new rows calls the function returned, with the unit that the user asked for, if any.
 */
export function tieToMap(form, { unlisted, commands, isIdle } = {}) {
  const rows = () => [...form.querySelectorAll(".order-row[data-unit]")];
  const rowOf = (unit) => rows().find((row) => row.dataset.unit === unit);
  const isOwn = commands ?? rowOf;
  let chosen = null;
  let unfolded = null;

  /** A ship lands its troops on a coast that is tapped. With none, a tap is never a landing. */
  function targets() {
    const [byHex, row] = [{}, rowOf(chosen)];
    if (!row) return byHex;
    const laden = row.querySelector("[data-laden]") ?? form.querySelector(`[data-boards="${CSS.escape(chosen)}"]:checked`);
    const kinds = BY_TAP.map((maneuver) => `[data-maneuver=${maneuver}][data-to]:not([data-lands])`);
    for (const kind of laden ? ["[data-lands]", ...kinds] : kinds) {
      for (const radio of row.querySelectorAll(kind)) byHex[radio.dataset.to] ??= radio;
    }
    return byHex;
  }

  function offer() {
    const [hexes, costs] = [{}, {}];
    for (const [hex, { dataset }] of Object.entries(targets())) {
      hexes[hex] = SHOWN_AS[dataset.maneuver] ?? dataset.maneuver;
      costs[hex] = dataset.cost;
    }
    tell("map:offer", { unit: chosen, hexes, costs });
  }

  function letGo() {
    chosen = null;
    offer();
  }

  function choose(row, { onlyShow = false } = {}) {
    unfolded = row?.dataset.unit ?? null;
    chosen = onlyShow ? null : unfolded;
    for (const each of rows()) each.querySelector("details").open = each === row;
    offer();
    if (!row) return;
    tell("map:show", { hex: row.dataset.hex });
    row.scrollIntoView({ block: "start" });
  }

  function take(unit) {
    const row = rowOf(unit);
    if (row || chosen) choose(row);
    if (!row) unlisted?.(unit);
  }

  /** Returns whether the tap gave an order or chose a unit. */
  function tap({ hex, unit }) {
    const ship = unit && rowOf(chosen)?.querySelector(`[data-boards="${CSS.escape(unit)}"]`);
    const order = ship || targets()[hex];
    // Transfers reach so far that a tap on a friend's counter, or for a march, would often hit one.
    const meansOther = (unit && isOwn(unit)) || (chosen && awaitsDestination(rowOf(chosen)));
    if (ship || (order && !(meansOther && order.dataset.maneuver === "transfer"))) {
      pick(order);
      return true;
    }
    const own = (unit ? [unit] : unitsIn(hex)).filter(isOwn);
    if (chosen && !own.length && marchTo(rowOf(chosen), hex)) return true;
    if (unit) {
      if (unit === chosen) choose(null);
      else take(unit);
      return own.length > 0;
    }
    // A second tap on a stack spreads it out.
    const next = own.includes(chosen) ? null : own.find((each) => isIdle?.(each));
    if (next) take(next);
    else if (chosen) letGo();
    return Boolean(next);
  }

  map.addEventListener("map:choose", (event) => tap(event.detail) && event.preventDefault());

  // A search gives no order. The chosen unit stays so, since the place may be where it is to go.
  document.addEventListener("map:found", (event) => {
    const { unit } = event.detail;
    if (unit && isOwn(unit)) take(unit);
    if (chosen || (unit && isOwn(unit))) event.preventDefault();
  });

  map.addEventListener("keydown", ({ key }) => key === "Escape" && chosen && letGo());

  // Once a unit has its order, let go of it, so that the next tap cannot change that by accident.
  for (const type of ["input", "submit"]) form.addEventListener(type, letGo);
  form.addEventListener("click", ({ target }) => target.matches("[data-maneuver]") && letGo());
  addEventListener("pagehide", letGo);

  // A march with nowhere to go is not yet an order. It waits for a tap on the map.
  function waitForDestination(event) {
    const row = event.target.closest?.(".order-row[data-unit]");
    if (!(row && event.target.matches("[data-maneuver], select") && awaitsDestination(row))) return;
    if (event.type === "input") event.stopPropagation();
    chosen = row.dataset.unit;
    offer();
  }
  document.addEventListener("input", waitForDestination, { capture: true });
  document.addEventListener("click", waitForDestination);

  // The pieces of a split are no part of the draft until its button is pressed, which Enter does.
  const isLocal = ({ target }) => target.matches("[data-local]");
  document.addEventListener("input", (event) => isLocal(event) && event.stopPropagation(), { capture: true });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !isLocal(event)) return;
    event.preventDefault();
    event.target.closest(".parting")?.querySelector("button").click();
  });

  form.addEventListener("click", (event) => {
    const row = event.target.closest("summary")?.closest(".order-row[data-unit]");
    if (!row) return;
    event.preventDefault();
    choose(row.querySelector("details").open ? null : row);
  });

  // A row that someone else changed arrives closed.
  document.body.addEventListener("htmx:afterSettle", () => {
    rowOf(unfolded)?.querySelector("details").setAttribute("open", "");
  });

  holdStillWhilePressed();

  return (unit) => {
    const row = rowOf(unit) ?? form.querySelector(".order-row[data-unit]:has(details[open])");
    choose(row, { onlyShow: row?.dataset.unit !== unit });
  };
}
