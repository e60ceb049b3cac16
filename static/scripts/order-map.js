// Ties the map to a list of units, each a [data-unit] row with its legal orders as radio buttons
// or a list. The server says what is legal; this only picks among the orders that it sent.

const map = document.getElementById("map");

// Where two orders end in one hex, a tap means the earlier of these.
const BY_TAP = ["attack", "move", "road", "support"];

const tell = (name, detail) => map.dispatchEvent(new CustomEvent(name, { detail }));

function pick(order) {
  const list = order.closest("select");
  if (!list) return order.click();
  order.selected = true;
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * A tap on the map orders the chosen unit, and only the user chooses one: an open row is not enough.
 * `unlisted` is told of a tapped unit that has no row. Whoever puts in new rows calls the function
 * returned, with the id of the unit that the user asked for, if any.
 */
export function tieToMap(form, { unlisted } = {}) {
  const rows = () => [...form.querySelectorAll(".order-row[data-unit]")];
  let chosen = null;
  let unfolded = null;
  const chosenRow = () => rows().find((row) => row.dataset.unit === chosen);

  function targets() {
    const byHex = {};
    for (const maneuver of BY_TAP) {
      for (const radio of chosenRow()?.querySelectorAll(`[data-maneuver=${maneuver}]`) ?? []) {
        byHex[radio.dataset.to] ??= radio;
      }
    }
    return byHex;
  }

  function offer() {
    const [hexes, costs] = [{}, {}];
    for (const [hex, { dataset }] of Object.entries(targets())) {
      hexes[hex] = dataset.maneuver.replace("support", "attack");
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

  map.addEventListener("map:choose", ({ detail }) => {
    const order = targets()[detail.hex];
    if (order) {
      pick(order);
    } else if (detail.unit) {
      const row = rows().find((each) => each.dataset.unit === detail.unit);
      if (row || chosen) choose(detail.unit === chosen ? null : row);
      if (!row) unlisted?.(detail.unit);
    } else if (chosen) {
      letGo();
    }
  });

  // Once a unit has its order, let go of it, so that the next tap cannot change that by accident.
  for (const type of ["input", "submit"]) form.addEventListener(type, letGo);
  form.addEventListener("click", ({ target }) => target.matches("[data-maneuver]") && letGo());
  addEventListener("pagehide", letGo);

  form.addEventListener("click", (event) => {
    const row = event.target.closest("summary")?.closest(".order-row[data-unit]");
    if (!row) return;
    event.preventDefault();
    choose(row.querySelector("details").open ? null : row);
  });

  // A row that someone else changed arrives closed.
  document.body.addEventListener("htmx:afterSettle", () => {
    const row = rows().find((each) => each.dataset.unit === unfolded);
    row?.querySelector("details").setAttribute("open", "");
  });

  return (unit) => {
    const row = form.querySelector(".order-row[data-unit]:has(details[open])");
    choose(row, { onlyShow: row?.dataset.unit !== unit });
  };
}
