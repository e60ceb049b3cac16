// Saves a form of settings as it is filled in, and shows what the server refuses.

import { markUnsaved, send } from "./saving.js";

const form = document.getElementById("settings");
const TYPING_MS = 1200;
let typing;

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function showErrors({ errors = {}, refusal }) {
  for (const old of form.querySelectorAll(".errorlist")) old.remove();
  for (const input of form.elements) {
    input.ariaInvalid = input.name in errors ? "true" : null;
    const words = errors[input.name]?.join(" ");
    if (words) input.parentElement.append(element("p", "errorlist", words));
  }
  const failed = Boolean(refusal) || Object.keys(errors).length > 0;
  const words = refusal ?? errors.__all__?.join(" ") ?? "The changes marked below are not saved.";
  const notices = failed ? [element("p", "notice error", words)] : [];
  document.getElementById("settings-errors").replaceChildren(...notices);
  markUnsaved(failed ? { words: "Not all saved", worrying: true } : null);
}

async function save() {
  clearTimeout(typing);
  const answer = await send(location.href, () => new FormData(form));
  if (answer.seen) form.elements.seen.value = JSON.stringify(answer.seen);
  showErrors(answer);
}

form?.addEventListener("change", save);
form?.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(save, TYPING_MS);
  markUnsaved({ words: "Typing…" });
});
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
