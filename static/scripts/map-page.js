// The map page: a chosen hex opens its details, and other views keep the pan and zoom.

const map = document.getElementById("map");
const lookUp = document.getElementById("look-up");
const details = document.getElementById("details");
const overlays = document.getElementById("overlays");

function open(hex, unit) {
  lookUp.elements.hex.value = hex;
  lookUp.elements.unit.value = unit ?? "";
  lookUp.requestSubmit();
}

map.addEventListener("map:choose", ({ detail }) => open(detail.hex, detail.unit));

lookUp.addEventListener("submit", () => {
  const hex = lookUp.elements.hex.value.trim().toUpperCase();
  map.dispatchEvent(new CustomEvent("map:show", { detail: { hex } }));
});

details.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 404) Object.assign(detail, { shouldSwap: true, isError: false });
});
details.addEventListener("htmx:afterSwap", () => details.scrollIntoView({ block: "nearest" }));

for (const link of document.querySelectorAll("[data-show]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    open(link.dataset.show);
  });
}

for (const link of document.querySelectorAll("[data-keep-view]")) {
  link.addEventListener("click", () => (link.hash = location.hash));
}

overlays.addEventListener("change", () => {
  location.search = new URLSearchParams(new FormData(overlays));
});
