// Makes the week of checkboxes quick to fill: by dragging, by whole days and hours, and by arrows.

const week = document.querySelector(".week");
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const isBox = (element) => element?.matches(".week input");
const placeOf = (control) => [control.closest("tr").rowIndex, control.closest("td, th").cellIndex];
const controlAt = (row, column) => week.rows[row]?.cells[column]?.firstElementChild;
const boxes = [...week.querySelectorAll("input")];

for (const heading of week.querySelectorAll("th")) {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.append(...heading.childNodes);
  button.title = `Fill or clear ${button.textContent}`;
  heading.append(button);
  const axis = heading.scope === "row" ? 0 : 1;
  const line = boxes.filter((box) => placeOf(box)[axis] === placeOf(button)[axis]);
  button.addEventListener("click", () => {
    const fill = line.some((box) => !box.checked);
    for (const box of line) box.checked = fill;
  });
}

// The whole week is one stop for the Tab key.
const controls = week.querySelectorAll("input, button");
function stopAt(chosen) {
  for (const control of controls) control.tabIndex = control === chosen ? 0 : -1;
}
stopAt(boxes[0]);
week.addEventListener("focusin", (event) => stopAt(event.target));

week.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [row, column] = placeOf(event.target);
  const next = controlAt(row + step[0], column + step[1]);
  if (event.shiftKey && isBox(event.target) && isBox(next)) next.checked = event.target.checked;
  next?.focus();
});

// A drag fills the rectangle between its ends. A plain click is left to the checkbox.
let drag = null;

week.addEventListener("pointerdown", (event) => {
  if (!isBox(event.target) || event.button) return;
  const before = boxes.map((box) => box.checked);
  drag = { from: event.target, fill: !event.target.checked, before, moved: false };
});

week.addEventListener("pointermove", (event) => {
  if (!drag || !event.buttons) return;
  const to = document.elementFromPoint(event.clientX, event.clientY);
  if (!isBox(to) || (to === drag.from && !drag.moved)) return;
  drag.moved = true;
  const [start, end] = [placeOf(drag.from), placeOf(to)];
  boxes.forEach((box, index) => {
    const inside = placeOf(box).every((at, axis) => (at - start[axis]) * (at - end[axis]) <= 0);
    box.checked = inside ? drag.fill : drag.before[index];
  });
});

// A drag that ends where it began is also a click, which would undo it.
week.addEventListener("click", (event) => {
  if (drag?.moved && event.target === drag.from) event.target.checked = drag.fill;
});
for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, () => {
    const ended = drag;
    setTimeout(() => (drag = drag === ended ? null : drag));
  });
}

document.querySelector("[data-with-script]").hidden = false;
