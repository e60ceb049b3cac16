// Keeps the first order's guide in step with the map, and rings the unit that it suggests.

import { shape } from "../map/marks.js";

const guide = document.getElementById("first-order");
const map = document.getElementById("map");
const form = guide.closest("form");
const steps = [...guide.querySelectorAll("[data-step]")];
const current = () => steps.find((each) => !each.hidden).dataset.step;
const ring = shape("circle", { class: "first-order-ring", r: 54 });
const { suggested, from } = guide.dataset;

function show(step) {
  for (const each of steps) each.hidden = each.dataset.step !== step;
  const counter = suggested && map.querySelector(`#map-drawing [data-unit="${CSS.escape(suggested)}"]`);
  if (counter && step === "choose" && guide.isConnected) counter.parentNode.append(ring);
  else ring.remove();
}

map.addEventListener("map:offer", ({ detail }) => {
  if (current() !== "review") show(detail?.unit ? "order" : "choose");
});
form.addEventListener("input", () => show("review"));

// Skipping leaves the page as it is, with whatever is still being saved.
guide.querySelector("button").addEventListener("click", (event) => {
  event.preventDefault();
  const body = new URLSearchParams({ csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
  fetch(event.currentTarget.formAction, { method: "POST", body, redirect: "manual", keepalive: true });
  guide.remove();
  ring.remove();
  map.querySelector(".map-window").focus({ preventScroll: true });
});

show(current());
if (from && current() === "choose") map.dispatchEvent(new CustomEvent("map:show", { detail: { hex: from } }));
