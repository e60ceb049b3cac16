// The order sheet saves as you go, and never lets a change go unsaved in silence.

import { tieToMap } from "./order-map.js";

const RETRY_MS = 4000;

const form = document.getElementById("sheet");
const status = document.getElementById("saving");
const complaint = hasFailed() ? document.querySelector(".flash.error") : null;
const changedSinceSending = new Set();
let changes = 0;
let sent = 0;
let saved = 0;
let inFlight = false;
let waitingButton = null;

function say(text, failed = false) {
  const words = Object.assign(document.createElement("span"), { textContent: text });
  words.classList.toggle("failed", failed);
  status.replaceChildren(words);
}

function hasFailed() {
  return Boolean(status.querySelector(".failed"));
}

// Centered, since the sheet's foot covers the bottom of the list.
function showTheFault() {
  form.querySelector(".error")?.scrollIntoView({ block: "center" });
}

// If an answer is lost, this tells the server that a line changed back was still changed.
// The next answer replaces the line's notes, and the mark with them.
function markTouched(row) {
  const was = row.querySelector('[name$="-was"]');
  const name = was.name.replace(/was$/, "touched");
  if (form.elements[name]) return;
  was.after(Object.assign(document.createElement("input"), { type: "hidden", name, value: "on" }));
}

form.addEventListener("input", ({ target }) => {
  const row = target.closest(".order-row");
  changes += 1;
  changedSinceSending.add(row.id);
  markTouched(row);
  target.removeAttribute("aria-invalid");
  say("Saving…");
});

form.addEventListener("htmx:beforeRequest", () => {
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
  const answered = detail.xhr.status === 200 && detail.xhr.responseURL === form.action;
  if (answered) {
    saved = Math.max(saved, sent);
    if (hasFailed()) showTheFault();
    else if (saved < changes) say("Saving…");
    else complaint?.remove();
  } else if (detail.xhr.status && detail.xhr.status < 500) {
    say("Not saved: you are signed out, or no longer in command. Reload the page.", true);
  } else {
    say("Not saved yet: the server did not answer. Trying again…", true);
    setTimeout(() => form.dispatchEvent(new Event("retry")), RETRY_MS);
  }
  const button = waitingButton;
  waitingButton = null;
  if (button && !hasFailed()) form.requestSubmit(button.isConnected ? button : null);
});

// Two posts at once would look to the server like two people editing.
form.addEventListener("submit", (event) => {
  if (inFlight) {
    event.preventDefault();
    waitingButton = event.submitter;
  } else {
    saved = changes;
  }
});

addEventListener("beforeunload", (event) => {
  if (saved < changes) event.preventDefault();
});

tieToMap(form);
showTheFault();
