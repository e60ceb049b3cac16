// The pencil: drawing, choosing, naming, moving, erasing and undoing. Closed, it takes no click.

import { watchGestures } from "./gestures.js";
import { Saver } from "./saving.js";
import { Sheet } from "./sheet.js";
import { gap, read, simplified } from "./strokes.js";

const POLL_MS = 10000;
const WOBBLE_PIXELS = { arrow: 9, line: 5 };
const SHORTEST_PIXELS = 20;
const LINE_NAMES = "Amber Bronze Cobalt Diamond Emerald Flint Gold Iron Jade Nickel Onyx Pearl Ruby Silver Topaz Zinc";
const ADVICE = {
  arrow: "Drag along the axis, from its tail to its head.",
  line: "Drag along the line.",
  note: "Tap where the note goes.",
  none: "Only your side sees these. Pick a tool, or tap a drawing to change it.",
};

const newKey = () => crypto.getRandomValues(new Uint32Array(2)).reduce((key, n) => key + n.toString(36), "");

export function startPencil(map, svg, show) {
  const opener = map.querySelector("#pencil");
  const panel = map.querySelector("#pencil-tools");
  const input = panel.querySelector("#pencil-text");
  const sheet = new Sheet(svg);
  const undos = [];
  // `chosen` is a record of the sheet's, or a note with revision 0 that has no words yet.
  // `typedOver` is the revision that the box showed when the user began to type.
  const state = { open: false, tool: null, chosen: null, typedOver: null, error: "" };
  // As the server sent them. A change of the user's puts both out of date.
  let newestLayer = null;
  let shownLayer = null;

  const saver = new Saver(panel.dataset.url, panel.dataset.layerUrl, {
    layer(html) {
      newestLayer = html;
      if (!gestures.isBusy()) showLayer();
    },
    trouble: (error) => update({ error, open: state.open || Boolean(error) }),
    refused,
  });
  const gestures = watchGestures(map, begin, tap);

  function update(changes) {
    const { open, tool, chosen, typedOver, error } = Object.assign(state, changes);
    map.classList.toggle("pencil-open", open);
    map.classList.toggle("pencil-down", Boolean(tool));
    opener.setAttribute("aria-expanded", open);
    panel.hidden = !open;
    for (const button of panel.querySelectorAll("[data-tool]")) {
      button.setAttribute("aria-pressed", button.dataset.tool === tool);
    }
    panel.querySelector("[data-do=undo]").disabled = !undos.length;
    panel.querySelector(".pencil-chosen").hidden = !chosen;
    const words = panel.querySelector(".pencil-words");
    const advice = chosen?.revision ? `${chosen.by}. Drag it to move it.` : chosen && "Write the note.";
    words.textContent = error || advice || ADVICE[tool ?? "none"];
    words.classList.toggle("failed", Boolean(error));
    sheet.highlight(chosen);
    if (!chosen) return;
    if (typedOver === null && input.value !== chosen.text) input.value = chosen.text;
    input.maxLength = panel.querySelector(`[data-tool=${chosen.kind}]`).dataset.longest;
    input.placeholder = chosen.kind === "note" ? "A short note" : "Its name";
    panel.querySelector(`[value=${chosen.color}]`).checked = true;
  }

  function showLayer() {
    if (newestLayer === shownLayer) return;
    sheet.replace((shownLayer = newestLayer));
    map.dispatchEvent(new Event("annotations:changed", { bubbles: true }));
    const { chosen, typedOver } = state;
    if (chosen?.revision === 0) sheet.sketch(chosen);
    const unsaved = chosen?.revision === 0 || typedOver !== null;
    update({ chosen: sheet.records.get(chosen?.key) ?? (unsaved ? chosen : null) });
  }

  // Changes. Each shows at once, and leaves the change that would undo it.

  function send(record, action, fields, undo, revision = record.revision) {
    const change = { record, key: record.key, action, fields, revision };
    if (undo) undos.push({ ...change, fields: {}, ...undo, of: change });
    newestLayer = shownLayer = null;
    saver.send(change);
    update({ error: "" });
  }

  function draw(record) {
    const { kind, points, text, color } = record;
    sheet.records.set(record.key, Object.assign(record, { revision: 1, by: "Drawn by you" }));
    sheet.sketch(record);
    send(record, "draw", { kind, points, text, color }, { action: "erase" });
  }

  function change(record, fields, revision) {
    const before = Object.fromEntries(Object.keys(fields).map((name) => [name, record[name]]));
    Object.assign(record, fields);
    if (record.revision) send(record, "change", fields, { fields: before }, revision);
    else sheet.sketch(record);
  }

  function erase() {
    const record = state.chosen;
    for (const element of sheet.elementsOf(record.key)) element.remove();
    if (record.revision) send(record, "erase", {}, { action: "restore" });
    letGo();
  }

  function undo() {
    choose(null);
    const { record, action, fields, revision } = undos.pop() ?? {};
    if (record) send(record, action, fields, null, revision);
  }

  /** What was typed goes back in the box, to be saved again now that the user has been told. */
  function refused(change, error) {
    const { record, key, action, fields } = change;
    const undoing = undos.findIndex((each) => each.of === change);
    if (undoing >= 0) undos.splice(undoing, 1);
    const chosen = action === "draw" ? { ...record, revision: 0 } : sheet.records.get(key) ?? record;
    if (undoing >= 0 && fields.text) {
      choose(chosen);
      if (!chosen.revision) sheet.sketch(chosen);
      input.value = fields.text;
      state.typedOver = chosen.revision;
    }
    update({ error, open: true });
  }

  function saveText() {
    const { chosen, typedOver } = state;
    const text = input.value.trim();
    state.typedOver = null;
    if (typedOver === null || (chosen.kind === "note" && !text)) return;
    if (!chosen.revision) draw(Object.assign(chosen, { text }));
    else if (text !== chosen.text) change(chosen, { text }, typedOver);
  }

  function choose(record) {
    // Text that was refused is sent again only by Save.
    if (!state.error || saver.failing) saveText();
    if (state.chosen?.revision === 0) sheet.unsketch(state.chosen.key);
    update({ chosen: record, tool: null, typedOver: null, error: saver.failing ? state.error : "" });
  }

  /** The box is about to vanish, so the focus must go somewhere. */
  function letGo() {
    state.typedOver = null;
    choose(null);
    map.querySelector(".map-window").focus({ preventScroll: true });
  }

  function setOpen(open) {
    gestures.cancel();
    choose(null);
    update({ open });
    if (open && !show.checked) show.click();
    if (open) saver.refresh();
  }

  // Gestures.

  function begin(event) {
    if (!state.open) return null;
    const { tool, chosen } = state;
    const handle = event.target.closest("[data-handle]")?.dataset.handle;
    if (tool) return settling(tool === "note" ? noting() : stroking(tool, event));
    if (handle) return settling(reshaping(chosen, handle));
    const onChosen = chosen && event.target.closest(".annotation")?.dataset.key === chosen.key;
    return onChosen ? settling(moving(chosen, event)) : null;
  }

  /** A layer that arrives during a gesture waits for its end. */
  function settling({ move, end, cancel }) {
    const then = (step) => (...given) => {
      step(...given);
      update({});
      showLayer();
    };
    return { move, end: then(end), cancel: then(cancel) };
  }

  function fresh(kind, points) {
    const color = panel.querySelector("[name=pencil-color]:checked").value;
    return { key: newKey(), revision: 0, kind, points: sheet.written(points), text: "", color };
  }

  function noting() {
    function end(event) {
      choose(fresh("note", [sheet.pointOf(event)]));
      sheet.sketch(state.chosen);
      input.focus();
    }
    return { move() {}, end, cancel() {} };
  }

  function stroking(kind, first) {
    const points = [sheet.pointOf(first)];
    const record = fresh(kind, points);
    const cancel = () => sheet.unsketch(record.key);
    function move(event) {
      points.push(sheet.pointOf(event));
      sheet.sketch({ ...record, points: sheet.written(points) });
    }
    function end(event) {
      if (!points.some((point) => gap(point, points[0]) * sheet.scale > SHORTEST_PIXELS)) return cancel();
      record.points = sheet.written(simplified(points, WOBBLE_PIXELS[kind] / sheet.scale, panel.dataset.mostPoints));
      if (kind === "line") record.text = unusedLineName();
      draw(record);
      choose(record);
      // A phone's keyboard would cover the map, and many arrows need no name.
      if (event.pointerType === "mouse") input.select();
    }
    return { move, end, cancel };
  }

  function unusedLineName() {
    const used = [...sheet.records.values()].map(({ text }) => text.toLowerCase());
    const names = LINE_NAMES.split(" ").map((name) => `PL ${name}`);
    return names.find((name) => !used.includes(name.toLowerCase())) ?? "";
  }

  /** `pointsAt(event)` gives the new points, and `preview(points)` shows them. */
  function dragging(record, pointsAt, preview, cancel) {
    function move(event) {
      const points = pointsAt(event);
      preview(points);
      sheet.highlight({ ...record, points: sheet.written(points) });
    }
    const end = (event, dragged) => dragged && change(record, { points: sheet.written(pointsAt(event)) });
    return { move, end, cancel };
  }

  function moving(record, first) {
    const [points, from] = [read(record.points), sheet.pointOf(first)];
    function pointsAt(event) {
      const shift = sheet.allowed(points, sheet.pointOf(event).map((at, axis) => at - from[axis]));
      return points.map((point) => point.map((at, axis) => at + shift[axis]));
    }
    const preview = ([start]) => sheet.slide(record.key, start);
    return dragging(record, pointsAt, preview, () => preview(points));
  }

  function reshaping(record, index) {
    const points = read(record.points);
    const pointsAt = (event) => points.with(index, sheet.pointOf(event, points[index][0]));
    const preview = (points) => sheet.sketch({ ...record, points: sheet.written(points) });
    return dragging(record, pointsAt, preview, () => sheet.unsketch(record.key));
  }

  /** A tap on bare map with nothing chosen is the map's. */
  function tap({ target, detail }) {
    // The second half of a double click must not cancel the note that the first began.
    if (detail > 1 && state.chosen?.revision === 0) {
      input.focus();
      return true;
    }
    const record = sheet.records.get(target.closest(".annotation")?.dataset.key) ?? null;
    if (!state.open || !(record || state.chosen)) return false;
    choose(record);
    return true;
  }

  // Controls.

  function save() {
    saveText();
    letGo();
  }

  function close() {
    setOpen(false);
    opener.focus({ preventScroll: true });
  }

  opener.addEventListener("click", () => setOpen(!state.open));
  show.addEventListener("change", () => show.checked || setOpen(false));
  // Whoever picks a unit to order has done with drawing.
  map.addEventListener("map:offer", ({ detail }) => detail?.unit && state.open && setOpen(false));

  panel.addEventListener("click", ({ target }) => {
    const { tool, do: action } = target.closest("button")?.dataset ?? {};
    if (action) ({ save, erase, undo, close })[action]();
    if (!tool) return;
    const wasDown = state.tool === tool;
    choose(null);
    update({ tool: wasDown ? null : tool });
  });
  panel.addEventListener("change", ({ target }) => {
    if (target.type === "radio" && state.chosen) change(state.chosen, { color: target.value });
  });
  input.addEventListener("input", () => {
    update({ typedOver: state.typedOver ?? state.chosen.revision, error: saver.failing ? state.error : "" });
  });
  addEventListener("pagehide", () => state.error || saveText());

  function press(event) {
    if (!state.open || !(event.target === document.body || map.contains(event.target))) return;
    const typing = event.target === input;
    if (!typing && event.target.matches("input:not([type=radio], [type=checkbox])")) return;
    if (event.key === "Escape") {
      gestures.cancel();
      if (state.chosen || state.tool) letGo();
      else close();
    } else if (typing && event.key === "Enter" && !event.isComposing) save();
    else if (!typing && state.chosen && ["Delete", "Backspace"].includes(event.key)) erase();
    else if (event.key === "z" && (event.ctrlKey || event.metaKey) && state.typedOver === null) undo();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  document.addEventListener("keydown", press, { capture: true });

  // Others draw too, and Back can bring up an old copy of the page.
  setInterval(() => state.open && !document.hidden && saver.refresh(), POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || saver.refresh());
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") saver.refresh();
}
