// Ties all the page's formations to the map. A large command has the rows of one at a time: the
// others' come with the answer to a save, which keeps the two in order.

import { tieToMap } from "./order-map.js";

const map = document.getElementById("map");
const words = (text) => (text ?? "").split(" ");

/** Returns a function to call after each save, with whether it was answered and all is now saved. */
export function tieFormations(form) {
  const sections = [...form.querySelectorAll("[data-formation]")];
  const sectionOf = new Map(sections.flatMap((each) => words(each.dataset.units).map((unit) => [unit, each])));
  const buttonOf = (section) => section.querySelector("button[name=formation]");
  const rowsOf = (section) => section.querySelector(".formation-rows");
  const isFolded = (section) => !rowsOf(section).firstElementChild;
  const given = new Set();
  let awaited = null;
  let settled = true;

  const takeUp = tieToMap(form, {
    commands: (unit) => sectionOf.has(unit),
    isIdle: (unit) => !given.has(unit) && !words(sectionOf.get(unit).querySelector("[data-ordered]")?.dataset.ordered).includes(unit),
    unlisted: (unit) => sectionOf.has(unit) && unfold(sectionOf.get(unit), unit),
  });

  function unfold(section, unit = null) {
    form.elements.unfolded.value = section.dataset.formation;
    section.ariaBusy = "true";
    awaited = { section, unit, taps: [] };
    form.dispatchEvent(new Event("save"));
  }

  /** A formation with a line at fault stays open until that is put right. */
  function foldTheRest() {
    for (const section of sections.filter(buttonOf)) {
      const inUse = section.dataset.formation === form.elements.unfolded.value;
      if (settled && !inUse && !section.querySelector(".error")) {
        rowsOf(section).replaceChildren();
        section.querySelector(".stores")?.remove();
      }
      buttonOf(section).ariaExpanded = String(!isFolded(section));
    }
  }

  function arrive({ section, unit, taps }) {
    if (unit) {
      takeUp(unit);
    } else {
      const { hex } = section.querySelector("[data-hex]").dataset;
      map.dispatchEvent(new CustomEvent("map:show", { detail: { hex } }));
      section.scrollIntoView({ block: "start" });
    }
    for (const detail of taps) {
      map.dispatchEvent(new CustomEvent("map:choose", { bubbles: true, cancelable: true, detail }));
    }
  }

  // Taps made while a unit's row is on its way are for that unit, and count once it is here.
  document.addEventListener(
    "map:choose",
    (event) => {
      if (!awaited?.unit) return;
      awaited.taps.push(event.detail);
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );

  map.addEventListener("map:offer", ({ detail: { unit } }) => {
    const section = sectionOf.get(unit);
    if (!(section && buttonOf(section))) return;
    form.elements.unfolded.value = section.dataset.formation;
    stopWaiting();
  });

  function stopWaiting() {
    awaited = null;
    for (const section of sections) section.ariaBusy = null;
  }

  for (const type of ["input", "htmx:beforeRequest"]) form.addEventListener(type, () => (settled = false));

  form.addEventListener("click", (event) => {
    const { target } = event;
    if (target.matches("[data-maneuver]")) given.add(target.closest("[data-unit]").dataset.unit);
    const section = target.closest("button[name=formation]")?.closest("[data-formation]");
    if (!section) return;
    event.preventDefault();
    if (!section.querySelector(".error")) {
      for (const row of form.querySelectorAll(".order-row:not(:has(.error)) details")) row.open = false;
      takeUp(null);
    }
    if (isFolded(section)) return unfold(section);
    form.elements.unfolded.value = "";
    foldTheRest();
  });

  takeUp(form.dataset.chosen);
  const [asked] = sections.filter((each) => each.dataset.formation === form.elements.unfolded?.value);
  if (asked && !form.querySelector("details[open]")) asked.scrollIntoView({ block: "start" });

  return (answered, allSaved) => {
    settled = answered && allSaved;
    const arrived = awaited && !isFolded(awaited.section) ? awaited : null;
    // Taps that outlast a failure would give their orders long after, by surprise.
    if (arrived || !answered) stopWaiting();
    foldTheRest();
    if (arrived) arrive(arrived);
  };
}
