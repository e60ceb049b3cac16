// The map page: a chosen hex opens its details, and other views keep the pan and zoom.

const map = document.getElementById("map");
const details = document.getElementById("details");
const overlays = document.getElementById("overlays");
let wanted = false;

// On an order sheet, the taps that give orders are canceled before they get here, at the window.
for (const type of ["map:choose", "map:found"]) {
  addEventListener(type, ({ detail: { hex, unit }, defaultPrevented }) => {
    wanted = !defaultPrevented;
    if (wanted) htmx.ajax("get", details.dataset.url, { source: details, target: details, values: { hex, unit: unit ?? "" } });
    else details.replaceChildren();
  });
}

map.addEventListener("map:offer", ({ detail }) => {
  if (!detail.unit) return;
  wanted = false;
  details.replaceChildren();
});

details.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap &&= wanted));
details.addEventListener("htmx:afterSwap", () => details.scrollIntoView({ block: "nearest" }));

for (const link of document.querySelectorAll("[data-show]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const detail = { hex: link.dataset.show, unit: null };
    map.dispatchEvent(new CustomEvent("map:found", { bubbles: true, cancelable: true, detail }));
  });
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-keep-view]");
  if (link) link.hash = location.hash;
});

overlays.addEventListener("change", () => {
  location.search = new URLSearchParams(new FormData(overlays));
});
