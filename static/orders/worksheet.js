// The order sheet saves as you go, and never lets a change go unsaved in silence.

import { tieFormations } from "./formations.js";

const RETRY_MS = 4000;

const form = document.getElementById("sheet");
const status = document.getElementById("saving");
const complaint = hasFailed() ? document.querySelector(".flash.error") : null;
const address = form.action;
const changedSinceSending = new Set();
let changes = 0;
let sent = 0;
let saved = 0;
let inFlight = false;
let leaving = false;
let faults = countFaults();
let waitingButton = null;

function say(text, failed = false) {
  const words = Object.assign(document.createElement("span"), { textContent: text });
  words.classList.toggle("failed", failed);
  status.replaceChildren(words);
}

function countFaults() {
  return form.querySelectorAll(".error").length;
}

function hasFailed() {
  return Boolean(status.querySelector(".failed"));
}

// Centered, since the sheet's foot covers the bottom of the list.
function showTheFault() {
  form.querySelector(".error")?.scrollIntoView({ block: "center" });
}

form.addEventListener("input", ({ target }) => {
  const row = target.closest(".order-row");
  changes += 1;
  changedSinceSending.add(row.id);
  leaving = false;
  target.removeAttribute("aria-invalid");
  say("Saving…");
});

form.addEventListener("typing", ({ target }) => {
  changes += 1;
  changedSinceSending.add(target.closest(".order-row").id);
  say("Not saved yet: press Enter.");
});

form.addEventListener("htmx:beforeRequest", (event) => {
  if (leaving) return event.preventDefault(); // the whole form is already on its way
  sent = changes;
  inFlight = true;
  changedSinceSending.clear();
});

// An answer must not wipe a choice made after its request left. The next save settles that line.
document.body.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (changedSinceSending.has(detail.target.id)) detail.shouldSwap = false;
});

// The server sends us elsewhere when the sheet has closed, and that page says what was not kept.
form.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Redirect")) saved = changes;
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  inFlight = false;
  const answered = detail.xhr.status === 200 && detail.xhr.responseURL === address;
  if (answered) {
    saved = Math.max(saved, sent);
    const before = faults;
    faults = countFaults();
    if (faults > before) showTheFault();
    if (!hasFailed() && saved < changes) say("Saving…");
    else if (!hasFailed()) complaint?.remove();
  } else if (detail.xhr.getResponseHeader("X-Unsent")) {
    say("Not saved yet.", true); // resend.js says what to do
  } else if (detail.xhr.status && detail.xhr.status < 500) {
    say("Not saved: you are no longer in command. Reload the page.", true);
  } else {
    say("Not saved yet: the server did not answer. Trying again…", true);
    setTimeout(() => form.dispatchEvent(new Event("save")), RETRY_MS);
  }
  afterSaving(answered, saved === changes);
  const pressed = waitingButton;
  waitingButton = null;
  if (!(pressed && answered)) return;
  // The answer may have replaced the button with one just like it.
  const isIt = ({ name, value }) => name === pressed.name && value === pressed.value;
  form.requestSubmit([...form.querySelectorAll("button")].find(isIt));
});

// Two posts at once would look to the server like two people editing.
form.addEventListener("submit", (event) => {
  if (inFlight) {
    event.preventDefault();
    waitingButton = event.submitter;
  } else {
    saved = changes;
    leaving = true;
    // The page comes back with the map where it was. The review frames the orders for itself.
    form.action = address + (event.submitter?.name === "review" ? "" : location.hash);
  }
});

// Back may bring this page out of the browser's memory, just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  if (leaving) location.reload();
  else form.dispatchEvent(new Event("save"));
});

addEventListener("beforeunload", (event) => {
  if (saved < changes) event.preventDefault();
});

// A reload or Back is then a plain visit, which posts nothing again and chooses no unit.
history.replaceState(history.state, "", location.pathname + new URL(address).search + location.hash);

const afterSaving = tieFormations(form);
showTheFault();
