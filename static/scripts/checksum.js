// Checks a player's copy of the mission against its SHA-256, without uploading it.

const field = document.getElementById("local-copy");
const verdict = document.getElementById("verdict");
const LARGEST = 256 * 2 ** 20; // The whole file is read into memory.

function say(kind, text) {
  verdict.className = text ? `notice ${kind}` : "";
  verdict.textContent = text;
}

async function digestOf(file) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function judge(file) {
  if (file.size > LARGEST) return ["error", `${file.name} is far too large to be the mission.`];
  const digest = await digestOf(file);
  if (digest === field.dataset.digest) return ["success", `${file.name} is the right file.`];
  const replaced = document.querySelector(`[data-replaced="${digest}"]`);
  const fault = replaced ? "is a mission that has been replaced" : "is not the same as the mission";
  return ["error", `${file.name} ${fault}. Download it again.`];
}

let latest;

async function check() {
  const [file] = field.files;
  if (!file) return;
  latest = file;
  say("", `Checking ${file.name}…`);
  const unread = ["error", `${file.name} could not be read. Choose it again, or check it by hand.`];
  const answer = await judge(file).catch(() => unread);
  if (latest !== file) return;
  say(...answer);
  field.value = ""; // Or a new download under the same name would fire no change.
}

if (field && crypto.subtle) {
  document.getElementById("checker").hidden = false;
  document.getElementById("by-hand").open = false;
  field.addEventListener("change", check);
} else if (field) {
  say("", "A browser can check a file only on a site served over HTTPS, so check it by hand.");
}
