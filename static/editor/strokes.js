// What a drag means to each tool. A stroke only gathers places: the server makes the change.
//
// Each tool begins a stroke from the sheet, the tool's form and whether to erase. The stroke is
// told of each point that it passes, and at its `end` gives the fields to send, or null.

import { gap } from "./lattice.js";

const HEART_OF_A_HEX = 44;
const NEAR_A_CORNER = 27;
const MOST_PLACES = 2500;

const names = (places) => places.map(({ name }) => name).slice(0, MOST_PLACES).join(", ");
const line = (places) => `M${places.map(({ x, y }) => `${x} ${y}`).join(" ")}h.1`;
export const reachOf = (form) => Number(form.elements.brush?.value) || 0;

const daubing = (eraser) => (sheet, form, erasing) => {
  const fields = erasing ? eraser : {};
  const paint = fields.paint ?? form.elements.paint?.value ?? fields.mode ?? form.elements.mode?.value;
  const mark = sheet.mark("daub", paint);
  const [passed, covered] = [new Map(), new Map()];
  return {
    mark,
    pass(point) {
      const hex = sheet.lattice.at(point);
      if (!hex || passed.has(hex.name)) return;
      // A fill starts from one hex, however the hand slips.
      if (passed.size && form.elements.brush?.value === "fill") return;
      passed.set(hex.name, hex);
      for (const near of sheet.lattice.around(hex, reachOf(form))) covered.set(near.name, near);
      sheet.outline(mark, [...covered.values()]);
    },
    end: () => (passed.size ? { ...fields, where: names([...passed.values()]) } : null),
  };
};

/** `placeAt` gives the place that a point is close to, if any. Going back takes a step back. */
const tracing = (paint, placeAt, clicked) => (sheet, form, erasing) => {
  const mode = erasing ? "erase" : form.elements.mode.value;
  const mark = sheet.mark("trace", mode === "erase" ? mode : paint);
  const places = [];
  let last;
  return {
    mark,
    pass(point) {
      last = point;
      const place = placeAt(sheet.lattice, point, places.length === 0);
      if (place && places.length > 1 && gap(place, places.at(-2)) < 1) places.pop();
      else if (place && !(places.length && gap(place, places.at(-1)) < 1)) places.push(place);
      mark.setAttribute("d", places.length ? line(places) : "");
    },
    end() {
      if (!places.length) return null;
      const final = placeAt(sheet.lattice, last, true);
      if (final && gap(final, places.at(-1)) >= 1) places.push(final);
      return { mode, where: names(places.length > 1 ? places : clicked(sheet.lattice, last)) };
    },
  };
};

// A hand that only brushes a hex's corner does not mean it. An area may be of any shape.
const within = (reach, place, point, anyway) => (place && (anyway || place.outline || gap(place, point) < reach) ? place : null);

function naming(sheet, form, erasing) {
  const mark = sheet.mark("daub");
  let hex;
  return {
    mark,
    pass: (point) => (hex = sheet.lattice.at(point)),
    end() {
      if (!hex) return null;
      if (erasing || form.elements.mode.value === "erase") return { mode: "erase", where: hex.name };
      sheet.outline(sheet.chosen, [hex]);
      form.elements.where.value = hex.name;
      const { name, size } = form.elements;
      const town = size.value === "region" ? "" : sheet.townIn(hex);
      name.value = town || name.value;
      // The kind that was chosen for new towns is not meant for one that is being renamed.
      if (town && size.value !== "same") [form.dataset.usualSize, size.value] = [size.value, "same"];
      else if (!town && size.value === "same") size.value = form.dataset.usualSize ?? "same";
      // After the browser has given the focus to whatever was clicked.
      setTimeout(() => form.elements.name.select() || form.elements.name.focus());
      return null;
    },
  };
}

/** Dragging a counter moves it. A click picks one up, or puts down the one that waits in the tray. */
function moving(sheet, form, erasing, carried = null) {
  const mark = sheet.mark("daub");
  const select = form.elements.unit;
  const choose = (id) => {
    select.value = id;
    select.dispatchEvent(new Event("change", { bubbles: true }));
  };
  let [start, hex, stack] = [undefined, null, []];
  return {
    mark,
    pass(point) {
      hex = point && sheet.lattice.at(point);
      if (start === undefined) [start, stack] = [hex, hex && !carried ? sheet.stack(hex) : []];
      sheet.outline(mark, hex ? [hex] : []);
    },
    end() {
      if (carried) return hex && { unit: carried, where: hex.name };
      const held = stack.includes(select.value) ? select.value : stack[0];
      if (held && (erasing || hex?.name !== start.name)) {
        choose(held);
        return { unit: held, where: erasing ? "" : (hex?.name ?? "") };
      }
      const waiting = sheet.editor.querySelector('#tray [aria-pressed="true"]');
      if (hex && waiting) return { unit: select.value, where: hex.name };
      if (held) choose(stack[(stack.indexOf(select.value) + 1) % stack.length]);
      return null;
    },
  };
}

/** From the area where the drag starts to the one where it ends. */
function linking(sheet, form, erasing) {
  const mode = erasing ? "erase" : form.elements.mode.value;
  const mark = sheet.mark("trace", mode === "erase" ? mode : "road");
  let from, to;
  return {
    mark,
    pass(point) {
      to = sheet.lattice.nearest(point);
      from ??= to;
      mark.setAttribute("d", line([from, to]));
    },
    end: () => (from ? { mode, where: names([from, to]) } : null),
  };
}

function reshaping(sheet, form) {
  const { mode, name, where } = form.elements;
  if (mode.value === "merge") return daubing({})(sheet, form, false);
  const mark = sheet.mark("trace");
  let from, to;
  return {
    mark,
    pass(point) {
      [from, to] = [from ?? point, point];
      if (mode.value === "split") mark.setAttribute("d", line([from, to]));
    },
    end() {
      const area = from && sheet.lattice.at(mode.value === "split" ? { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 } : to);
      if (!area) return null;
      const points = [from, to].map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(" ");
      if (mode.value !== "name") return { where: area.name, points, name: "" };
      sheet.outline(sheet.chosen, [area]);
      name.value = where.value = area.name;
      setTimeout(() => name.select() || name.focus());
      return null;
    },
  };
}

function pulling(sheet, form) {
  const mark = sheet.mark("trace");
  const [{ placement }, sliding] = [sheet, form.elements.mode.value === "slide"];
  let from, to;
  return {
    mark,
    pass(point) {
      from ??= point;
      const hex = sheet.lattice.at(point);
      // Near the middle of a hex, it snaps there.
      to = hex && gap(hex, point) < 25 ? hex : point;
      mark.setAttribute("d", line([from, to]));
      if (sliding) sheet.place({ ...placement, x: placement.x + to.x - from.x, y: placement.y + to.y - from.y });
    },
    cancel: () => sheet.place(placement),
    end() {
      const mode = form.elements.mode.value;
      form.elements.mode.value = "stretch";
      return { mode, from_x: from.x, from_y: from.y, to_x: to.x, to_y: to.y };
    },
  };
}

export const STROKES = {
  terrain: daubing({ paint: "open" }),
  control: daubing({ paint: "none" }),
  nation: daubing({ paint: "none" }),
  works: daubing({ level: 0 }),
  source: daubing({ mode: "erase" }),
  objective: daubing({ mode: "erase" }),
  road: tracing(
    "road",
    (lattice, point, anyway) => within(HEART_OF_A_HEX, lattice.at(point), point, anyway),
    (lattice, point) => [lattice.nearest(point)],
  ),
  river: tracing(
    "river",
    (lattice, point, anyway) => within(NEAR_A_CORNER, lattice.cornerAt(point), point, anyway),
    (lattice, point) => lattice.sideAt(point),
  ),
  area: reshaping,
  link: linking,
  town: naming,
  unit: moving,
  "pull-picture": pulling,
};
