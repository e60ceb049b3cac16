// The edit page: a click on the map fills in the field that is waiting for a unit or a hex.

const map = document.getElementById("map");
const subject = document.getElementById("subject");
const [unitField, hexField, hexesField] = ["unit", "hex", "hexes"].map((what) =>
  document.querySelector(`[data-takes=${what}]`),
);

function open(id) {
  location.search = new URLSearchParams({ do: subject.elements.do.value, of: id });
}

function toggle(hex) {
  const onAreas = map.querySelector(".areas");
  const typed = onAreas ? hexesField.value.match(/[^\s,][^,]*/g) : hexesField.value.toUpperCase().match(/[^\s,]+/g);
  const hexes = new Set(typed?.map((name) => name.trim()));
  if (!hexes.delete(hex)) hexes.add(hex);
  hexesField.value = [...hexes].join(onAreas ? ", " : " ");
}

// A preview of other values would mislead.
const dropPreview = () => document.getElementById("preview")?.remove();

map.addEventListener("map:choose", ({ detail: { hex, unit } }) => {
  // A move takes a unit and then a hex, so the second click may be on a friend to stack with.
  const wantsHex = hexField && (!unit || !unitField || (unitField.value && !hexField.value));
  if (hexesField) {
    toggle(hex);
  } else if (wantsHex) {
    hexField.value = hex;
  } else if (unit && unitField) {
    unitField.value = unit;
    if (hexField) hexField.value = "";
  } else {
    if (unit && subject) open(unit);
    return;
  }
  dropPreview();
});

document.getElementById("edit")?.addEventListener("input", ({ target }) => {
  if (target.name !== "reason") dropPreview();
});

subject?.addEventListener("submit", (event) => {
  event.preventDefault();
  open(subject.elements.of.value);
});

for (const link of document.querySelectorAll("[data-keep-view]")) {
  link.addEventListener("click", () => (link.hash = location.hash));
}
