// The sandbox answers each choice without leaving the page, so the map keeps its pan and zoom.

import { tieToMap } from "./order-map.js";

// These fields are the whole of a trial. The tab's history keeps them through a reload.
const CARRIED = ["trial", "step", "opened"];

const form = document.getElementById("sandbox");
const map = document.getElementById("map");
const trouble = document.getElementById("trouble");
const field = (name) => form.querySelector(`#steps [name=${name}]`).value;
const carried = () => Object.fromEntries(CARRIED.map((name) => [name, field(name)]));
let pressed = {};
let step = document.getElementById("step");
let shown = field("step");

// A press waits here until the next request takes it, so a request in flight cannot lose it.
function press(values) {
  Object.assign(pressed, values);
  form.dispatchEvent(new Event("send"));
}

const takeUpRows = tieToMap(form, {
  unlisted: (unit) => shown === "orders" && press({ unit }),
});

form.addEventListener("submit", (event) => {
  const { name, value } = event.submitter ?? {};
  if (name === "download") return;
  event.preventDefault();
  press(name ? { [name]: value } : {});
});

form.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  for (const name of new Set(formData.keys())) {
    const stale = "resume" in pressed && name !== "csrfmiddlewaretoken";
    // htmx adds the button that has the focus, though its press may have been sent already.
    if (stale || form.querySelector(`button[name="${CSS.escape(name)}"]`)) formData.delete(name);
  }
  for (const [name, value] of Object.entries(pressed)) formData.set(name, value);
  pressed = {};
});

form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  const answered = xhr.status === 200 && xhr.responseURL === form.action;
  trouble.hidden = answered || Boolean(xhr.getResponseHeader("X-Unsent")); // resend.js tells of that
  if (!answered) {
    trouble.textContent = "That did not get through. Try it again, or reload the page.";
    return;
  }
  history.replaceState({ ...history.state, sandbox: carried() }, "");
  if (step.isConnected) return;
  const movedOn = shown !== field("step");
  [step, shown] = [document.getElementById("step"), field("step")];
  const under = Math.max(0, document.getElementById("steps").getBoundingClientRect().bottom);
  if (movedOn && step.getBoundingClientRect().top < under) step.scrollIntoView({ block: "start" });
  takeUpRows(step.dataset.chosen);
});

map.addEventListener("map:choose", ({ detail }) => {
  form.querySelector(`[data-hexes*="/${detail.hex}/"]`)?.scrollIntoView({ block: "start" });
});

form.addEventListener("focusin", ({ target }) => {
  const hex = target.closest("[data-hexes]")?.dataset.hexes.split("/")[1];
  if (hex) map.dispatchEvent(new CustomEvent("map:show", { detail: { hex } }));
});

takeUpRows();

// htmx takes up the form only once the page has loaded.
addEventListener("load", () => {
  if (history.state?.sandbox) press({ ...history.state.sandbox, resume: "" });
});
