// When htmx's post is refused for an ended session or a stale token, says so and offers to resend.

import { csrfToken } from "./csrf.js";

const unsent = new Map();

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, requestConfig } }) => {
  if (xhr.getResponseHeader("X-Unsent")) {
    unsent.set(elt, requestConfig.path);
    show(xhr.responseText);
  } else if (xhr.status === 200 && unsent.delete(elt) && !unsent.size) {
    document.getElementById("unsent")?.remove();
  }
});

function show(html) {
  const notice = document.createRange().createContextualFragment(html).firstElementChild;
  notice.querySelector("button").addEventListener("click", resend);
  const shown = document.getElementById("unsent");
  // Every keystroke can be refused, and a screen reader would read each new alert.
  if (shown?.textContent === notice.textContent) return;
  shown?.remove();
  document.body.append(notice);
}

function resend() {
  for (const input of document.getElementsByName("csrfmiddlewaretoken")) input.value = csrfToken();
  for (const [source, path] of unsent) htmx.ajax("post", path, { source });
}
