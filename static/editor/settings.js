// Saves a form of settings as it is filled in, and keeps it in step with what is stored.

import { markUnsaved, send } from "./saving.js";

const form = document.getElementById("settings");
const notices = document.getElementById("settings-errors");
const TYPING_MS = 1200;
const GONE = "No longer in the scenario. Reload the page.";
let typing;
let typingIn;
let lastNotices;

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const valueOf = (input) => (input.type === "checkbox" ? (input.checked ? "on" : "") : input.value);

/** Show what is stored now, except in a field that the user has changed since it was sent. */
function catchUp({ shown, values, elsewhere, gone }, sent) {
  const known = JSON.parse(form.elements.shown.value);
  for (const [name, digest] of Object.entries(shown)) {
    const input = form.elements.namedItem(name);
    const edited = valueOf(input) !== (sent.get(name) ?? "");
    // It was typed over a value that is out of date, so the next save must find the conflict.
    if (edited && elsewhere.includes(name)) continue;
    known[name] = digest;
    if (edited || !(name in values) || (input === typingIn && !elsewhere.includes(name))) continue;
    if (input.type === "checkbox") input.checked = Boolean(values[name]);
    else input.value = values[name];
    if (input === document.activeElement) input.select?.();
  }
  for (const name of gone) form.elements.namedItem(name).disabled = true;
  form.elements.shown.value = JSON.stringify(known);
}

function showNotices(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  content.querySelector("[data-shown]")?.remove();
  // Replacing a choice that has not changed could swallow a click on it.
  const words = content.textContent + [...content.querySelectorAll("input")].map(valueOf);
  if (words !== lastNotices) notices.replaceChildren(content);
  lastNotices = words;
}

function showErrors({ errors = {}, gone = [], refusal }) {
  for (const old of form.querySelectorAll(".errorlist")) old.remove();
  for (const input of form.elements) {
    const words = gone.includes(input.name) ? GONE : errors[input.name]?.join(" ");
    input.ariaInvalid = words ? "true" : null;
    if (words) input.parentElement.append(element("p", "errorlist", words));
  }
  const lost = gone.some((name) => form.elements.namedItem(name).dataset.unsaved);
  const failed = Boolean(refusal) || lost || Object.keys(errors).length > 0;
  markUnsaved(failed ? { words: "Not all saved", worrying: true } : null);
}

async function save() {
  clearTimeout(typing);
  let sent;
  const answer = await send(location.href, () => (sent = new FormData(form)));
  if (answer.shown) catchUp(answer, sent);
  showNotices(answer.notices ?? element("p", "notice error", answer.refusal).outerHTML);
  showErrors(answer);
  for (const name in answer.shown) delete form.elements.namedItem(name).dataset.unsaved;
}

// The notices are replaced with each answer, and the digests must outlast them.
form?.append(form.elements.shown);
form?.addEventListener("change", () => {
  typingIn = null;
  save();
});
form?.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(save, TYPING_MS);
  typingIn = target;
  target.dataset.unsaved = true;
  markUnsaved({ words: "Typing…" });
});
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
