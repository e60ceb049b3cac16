// What the reader's own choices add to the map: outlines, offered hexes and a fanned-out stack.

const FINGER_PIXELS = 56;
const CELL = 74;
const OFFER_SIGNS = {
  move: "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
  road: "M-13-10-3 0-13 10M2-10 12 0 2 10",
  attack: "M0-56v16M0 56v-16M-49-28l13 7M49-28l-13 7M-49 28l13-7M49 28l-13-7",
};

export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function ring(grid, name, kind, sign) {
  const hex = grid.hex(name);
  if (!hex) return [];
  const edge = grid.edge(hex);
  // The ticks of an attack point at the hex's corners.
  const turned = grid.places.flatTopped && sign === OFFER_SIGNS.attack ? { transform: "rotate(90)" } : {};
  return shape(
    "g",
    { class: kind, "data-mark": name, transform: `translate(${hex.x} ${hex.y})` },
    shape("path", { class: "rim", ...edge }),
    shape("path", { class: "edge", ...edge }),
    ...(sign ? [shape("path", { class: "sign", d: sign, ...turned })] : []),
  );
}

/** A cost takes the place of a move's sign, and goes beside any counters, clear of an area's name. */
function offer(grid, name, kind, cost) {
  const occupied = grid.stack(name).length > 0;
  const plain = kind !== "attack" && (occupied || cost);
  const mark = ring(grid, name, `offer offer-${kind}`, plain ? null : OFFER_SIGNS[kind]);
  if (!cost || !grid.hex(name)) return mark;
  mark.classList.add("priced");
  const [beside, alone] = grid.hex(name).outline ? ["-48 8", "0 -22"] : ["0 42", "0 0"];
  const place = { class: "cost", transform: `translate(${occupied ? beside : alone})` };
  mark.append(shape("g", place, shape("circle", { r: 15 }), shape("text", { y: 7 }, cost)));
  return mark;
}

function copy(counter, transform, lit) {
  const twin = counter.cloneNode(true);
  twin.setAttribute("transform", transform);
  if (lit) {
    const d = twin.querySelector(".card").getAttribute("d");
    twin.prepend(shape("path", { class: "glow-rim", d }), shape("path", { class: "glow", d }));
  }
  return twin;
}

/** The selected unit, lifted to the top of its stack. */
function lifted(grid, unit) {
  const counter = unit && grid.counter(unit);
  if (!counter) return [];
  const twin = copy(counter, "", true);
  delete twin.dataset.unit;
  delete twin.dataset.hex;
  const count = counter.parentNode.querySelector(".count")?.cloneNode(true) ?? "";
  const transform = counter.parentNode.getAttribute("transform");
  return shape("g", { class: "selected", transform }, twin, count);
}

/** A stack spread on a tray beside its hex, large enough for a finger at any zoom. */
function fan(grid, view, { hex: name, index }) {
  const [hex, stack, seen] = [view.nearest(grid.hex(name)), grid.stack(name), view.visible];
  const size = Math.max(1, FINGER_PIXELS / CELL / view.scale);
  const room = Math.floor(seen.width / size / CELL - 0.3);
  const columns = Math.max(1, Math.min(stack.length, 6, room));
  const [width, height] = [columns, Math.ceil(stack.length / columns)].map((n) => n * CELL + 10);
  const rightmost = seen.x + seen.width - (width + 4) * size;
  const left = Math.max(seen.x + 4 * size, Math.min(hex.x - (width * size) / 2, rightmost));
  const above = hex.y - 62 - height * size;
  const top = above >= seen.y ? above : hex.y + 62;
  const counters = stack.map((counter, n) => {
    const [x, y] = [n % columns, Math.floor(n / columns)].map((at) => (at + 0.5) * CELL + 5);
    return copy(counter, `translate(${x} ${y})`, n === index);
  });
  return shape(
    "g",
    { class: "fan", transform: `translate(${left} ${top}) scale(${size})` },
    shape("rect", { class: "tray", width, height, rx: 8 }),
    ...counters,
  );
}

export function drawMarks(layer, grid, view, state) {
  const offers = Object.entries(state.offers);
  layer.replaceChildren(
    ...[
      ...offers.map(([name, kind]) => offer(grid, name, kind, state.costs[name])),
      ring(grid, state.chosen, "chosen"),
      lifted(grid, state.unit),
      ring(grid, state.cursor, "cursor"),
      state.fan ? fan(grid, view, state.fan) : [],
    ].flat(),
  );
}
