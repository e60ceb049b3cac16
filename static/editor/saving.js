// Sends changes to the server one at a time, in order, and keeps trying until each is answered.

import { csrfToken } from "../scripts/csrf.js";

const bar = document.getElementById("editor-bar");
const state = document.getElementById("save-state");
const conflict = document.getElementById("conflict");
const problems = document.getElementById("problems");
const LONGEST_WAIT_MS = 10_000;
const PATIENCE_MS = 30_000;

const queue = [];
let unsaved = null;
let version = Number(bar.dataset.version);
let checking;
let checkTook = 0;

/** Tells of each `answer`, and when the queue is `idle` again. */
export const saving = new EventTarget();
export const isIdle = () => queue.length === 0;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function show(words, worrying = false) {
  state.textContent = words;
  state.classList.toggle("unsaved", worrying);
}

function showRest() {
  if (isIdle()) show(unsaved?.words ?? "Saved", unsaved?.worrying ?? false);
}

/** Say why the page holds something that is not saved, or with null that it no longer does. */
export function markUnsaved(reason) {
  unsaved = reason;
  showRest();
}

/** `fields` is called when the change's turn comes, and gives its FormData. */
export function send(url, fields) {
  return new Promise((resolve) => {
    queue.push({ url, fields, resolve });
    if (queue.length === 1) drain();
  });
}

function whenIdle() {
  if (isIdle()) return Promise.resolve();
  return new Promise((resolve) => saving.addEventListener("idle", resolve, { once: true }));
}

async function drain() {
  clearTimeout(checking);
  while (queue.length) {
    show("Saving…");
    const { url, fields, resolve } = queue[0];
    const answer = await post(url, fields());
    if (answer.stale) {
      await settleConflict();
      version = answer.version;
      continue;
    }
    accept(answer);
    resolve(answer);
    // Whoever waits for this answer must see it before the next change is filled in.
    await pause(0);
    queue.shift();
  }
  showRest();
  saving.dispatchEvent(new Event("idle"));
  // A very large scenario is slow to check, and that should not hold up the next stroke.
  checking = setTimeout(check, 300 + checkTook);
}

async function post(url, body) {
  body.set("version", version);
  body.delete("csrfmiddlewaretoken");
  // The same token on every try, so that a change whose answer was lost is not made twice.
  body.set("token", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  for (let wait = 500; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(url, { method: "POST", body, headers, signal });
      if (response.redirected || response.status === 403) {
        show("Not saved: sign in again in another tab", true);
      } else if (response.ok) {
        return await response.json();
      } else if (response.status === 404) {
        show("Not saved: restore this scenario from the bin", true);
      } else if (response.status <= 500) {
        return { refusal: "The server could not make that change. Nothing else is lost." };
      } else {
        throw new Error(response.statusText);
      }
    } catch {
      show("Not saved: the server is away. Trying again…", true);
    }
    await pause(wait);
  }
}

function settleConflict() {
  show("Not saved", true);
  conflict.hidden = false;
  return new Promise((resolve) => {
    conflict.onclick = ({ target }) => {
      if (target.value === "drop") {
        queue.length = 0;
        location.reload();
      } else if (target.value === "keep") {
        conflict.hidden = true;
        resolve();
      }
    };
  });
}

function adopt(shown) {
  version = shown;
  for (const input of document.querySelectorAll('[name="version"]')) input.value = version;
}

function accept(answer) {
  if (!answer.version) return;
  // A form is saved even if another tab got in first, but this page has still not seen that change.
  if (!answer.refusal && (answer.before ?? version) === version) adopt(answer.version);
  for (const verb of ["undo", "redo"]) {
    Object.assign(document.getElementById(verb), { disabled: !answer[verb], title: answer[verb] });
  }
  document.getElementById("draft-title").textContent = answer.title;
  saving.dispatchEvent(new CustomEvent("answer", { detail: answer }));
}

async function check() {
  const [asked, began] = [checking, performance.now()];
  const response = await fetch(bar.dataset.problems).catch(() => null);
  const html = response?.ok && !response.redirected && (await response.text());
  checkTook = performance.now() - began;
  if (html && asked === checking) problems.innerHTML = html;
}

// Back may bring the page out of the browser's memory, as it was before later changes.
addEventListener("pageshow", ({ persisted }) => persisted && isIdle() && !unsaved && location.reload());

addEventListener("beforeunload", (event) => {
  if (queue.length || unsaved) event.preventDefault();
});

// Leaving by a link or another form waits for what is still on its way.
document.addEventListener("click", async (event) => {
  if (!problems.contains(event.target)) problems.open = false;
  const link = event.target.closest("a[href]");
  if (!link || isIdle() || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await whenIdle();
  location.assign(link.href);
});

document.addEventListener("submit", async (event) => {
  if (isIdle() || event.defaultPrevented) return;
  event.preventDefault();
  await whenIdle();
  event.target.requestSubmit(event.submitter);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") problems.open = false;
  if (!(event.ctrlKey || event.metaKey) || isTyping(event)) return;
  const verb = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!verb) return;
  event.preventDefault();
  const button = document.getElementById(verb);
  // The button lags behind a change that is still on its way.
  whenIdle().then(() => button.click());
});

export const isTyping = ({ target }) =>
  target.matches('textarea, select, input:not([type="radio"], [type="checkbox"], [type="range"])');
