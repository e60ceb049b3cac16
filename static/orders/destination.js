// A unit's destination, from a tap on a far hex or typed into its box.

const boxOf = (row) => row.querySelector("[data-destination]");
const marchOf = (row) => row.querySelector("[data-maneuver=march]");

function give(row) {
  const march = marchOf(row);
  march[march.matches("option") ? "selected" : "checked"] = true;
  boxOf(row).dispatchEvent(new Event("input", { bubbles: true }));
}

/** Returns whether the row takes a destination. */
export function marchTo(row, hex) {
  if (!(row && boxOf(row) && marchOf(row))) return false;
  boxOf(row).value = hex;
  give(row);
  return true;
}

export function awaitsDestination(row) {
  return Boolean(marchOf(row)?.matches(":checked")) && !boxOf(row)?.value.trim();
}

let unfinished = null;

// Half a name may be another hex's, so what is typed counts only once it is finished.
document.addEventListener(
  "input",
  (event) => {
    if (!(event.isTrusted && event.target.matches("[data-destination]"))) return;
    event.stopPropagation();
    unfinished = event.target;
    unfinished.dispatchEvent(new Event("typing", { bubbles: true }));
  },
  { capture: true },
);

// A box that is left as it was found has no change.
for (const type of ["change", "focusout"]) {
  document.addEventListener(type, ({ target }) => {
    if (target !== unfinished) return;
    unfinished = null;
    if (target.value.trim()) give(target.closest(".order-row"));
    else target.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
