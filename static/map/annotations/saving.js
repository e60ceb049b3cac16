// Sends changes to the server one at a time, in order, and keeps trying until each has an answer.
//
// A change is {key, action, fields, revision}. The action is "draw", "change", "erase" or "restore",
// and the revision is that of the annotation as the user saw it.

import { csrfToken } from "../../scripts/csrf.js";

const RETRY_MS = 4000;
const TIMEOUT_MS = 15000;
const JSON_ONLY = { Accept: "application/json" };
const NO_ANSWER = "Not saved yet: the server did not answer. Trying again…";
const SIGNED_OUT = "Not saved yet: you were signed out. Sign in again in another tab, and keep this one open.";
const NO_RIGHT = "Not saved: it is gone, or you are no longer on this side. Reload the page.";

export class Saver {
  /** `tell` has `layer(html)`, `refused(change, words)` and `trouble(words)`. */
  constructor(url, layerUrl, tell) {
    Object.assign(this, { url, layerUrl, tell, queue: [], failing: false, sent: 0 });
    // What this page's own changes made of each revision. Those are no conflict.
    this.followers = new Map();
    addEventListener("beforeunload", (event) => {
      if (this.queue.length > 1 || this.failing) event.preventDefault();
    });
  }

  send(change) {
    this.sent += 1;
    if (this.queue.push(change) === 1) this.work();
  }

  /** Fetch what others have drawn. An answer that a change has overtaken is dropped. */
  async refresh() {
    if (this.queue.length) return;
    const before = this.sent;
    const { status, layer } = await ask(this.layerUrl, { headers: JSON_ONLY });
    if (this.sent !== before) return;
    if (layer !== undefined || status === 403 || status === 404) this.tell.layer(layer ?? "");
  }

  async work() {
    const change = this.queue[0];
    const revision = this.latest(change.key, change.revision);
    const answer = await this.post(change, revision);
    const wasFailing = this.failing;
    this.failing = answer.unsent || !answer.status || answer.status >= 500;
    if (this.failing) {
      this.tell.trouble(answer.unsent ? SIGNED_OUT : NO_ANSWER);
      return setTimeout(() => this.work(), RETRY_MS);
    }
    if (wasFailing) this.tell.trouble("");
    if (answer.revision === revision + 1) this.followers.set(`${change.key} ${revision}`, answer.revision);
    this.queue.shift();
    if (this.queue.length) this.work();
    else if (answer.layer !== undefined) this.tell.layer(answer.layer);
    if (!answer.revision) this.tell.refused(change, answer.error ?? NO_RIGHT);
  }

  latest(key, revision) {
    const follower = this.followers.get(`${key} ${revision}`);
    return follower ? this.latest(key, follower) : revision;
  }

  post({ key, action, fields }, revision) {
    const path = { draw: "", change: `${key}/` }[action] ?? `${key}/${action}/`;
    const body = new URLSearchParams({ ...fields, key, revision, csrfmiddlewaretoken: csrfToken() });
    // With keepalive, a name that is saved as the user follows a link still arrives.
    return ask(this.url + path, { method: "POST", headers: JSON_ONLY, body, keepalive: true });
  }
}

async function ask(url, options) {
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const { status, ok, redirected, headers } = response;
    return { status, unsent: headers.has("X-Unsent"), ...(ok && !redirected && (await response.json())) };
  } catch {
    return {};
  }
}
