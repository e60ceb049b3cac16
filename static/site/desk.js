// The order sheet saves as you go, and never lets a change go unsaved in silence.

import { tieToMap } from "./order-map.js";

const RETRY_MS = 4000;

const form = document.getElementById("sheet");
const status = document.getElementById("saving");
let changes = 0;
let sent = 0;
let saved = 0;
let inFlight = false;
let waitingButton = null;

function say(text, failed = false) {
  status.textContent = text;
  status.classList.toggle("failed", failed);
}

form.addEventListener("input", () => {
  changes += 1;
  say("Saving…");
});

form.addEventListener("htmx:beforeRequest", () => {
  sent = changes;
  inFlight = true;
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
    if (saved < changes) say("Saving…");
    else if (form.querySelector(".notes .error")) say("One line is not saved", true);
    else status.classList.remove("failed");
  } else if (detail.xhr.status && detail.xhr.status < 500) {
    say("Not saved: you are signed out, or no longer in command. Reload the page.", true);
  } else {
    say("Not saved yet: the server did not answer. Trying again…", true);
    setTimeout(() => form.dispatchEvent(new Event("retry")), RETRY_MS);
  }
  const button = waitingButton;
  waitingButton = null;
  if (button && answered) form.requestSubmit(button.isConnected ? button : null);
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
