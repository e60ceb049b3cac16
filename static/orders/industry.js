// Industry's part of a national sheet: buttons for each count, and the totals as they are typed.

const all = (within, selector) => [...within.querySelectorAll(selector)];
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const countIn = (input) => Math.max(Math.trunc(input?.valueAsNumber) || 0, 0);
const priceOf = (select) => Number(select.dataset.prices.split(",")[select.selectedIndex]);

// Shows what a plant has on order, and returns its price.
function totalUp(plant) {
  const bought = all(plant, "[data-piece]").filter(countIn);
  const repair = plant.querySelector("[data-repair]");
  const upgrade = plant.querySelector("[data-prices]");
  const repaired = Math.min(countIn(repair), repair?.max ?? 0);
  const capacity = plant.dataset.capacities.split(",")[repaired];
  const used = sum(bought.filter((each) => !("onSite" in each.dataset)).map(countIn));
  const load = plant.querySelector(".load");
  load.textContent = `${used} of ${capacity}`;
  load.classList.toggle("over", used > capacity);
  plant.querySelector(".ordered").textContent = [
    repaired && `repair ${repaired}`,
    bought.map((each) => `${countIn(each)} ${each.dataset.piece}`).join(", "),
    upgrade?.value && `build ${upgrade.value}`,
  ]
    .filter(Boolean)
    .join("; ");
  for (const offer of all(plant, ".offer")) {
    offer.classList.toggle("chosen", bought.includes(offer.querySelector("input")));
  }
  const pieces = sum(bought.map((each) => countIn(each) * each.dataset.price));
  return pieces + repaired * (repair?.dataset.repair ?? 0) + (upgrade ? priceOf(upgrade) : 0);
}

function showTotals(sheet) {
  const elsewhere = all(sheet, ".line").map((row) => {
    const count = row.querySelector("input");
    return priceOf(row.querySelector("[data-prices]")) * (count.value ? countIn(count) : 1);
  });
  const spent = sum([...all(sheet, ".plant").map(totalUp), ...elsewhere]);
  const left = sheet.dataset.treasury - spent;
  const total = sheet.querySelector(".running-total");
  total.textContent = `Spent ${spent} · ${left < 0 ? `${-left} too much` : `${left} left`}`;
  total.classList.toggle("over", left < 0);
  total.hidden = false;
}

function stepper(input, step) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    tabIndex: -1, // The arrow keys do the same.
    textContent: step > 0 ? "+" : "−",
    ariaLabel: `One ${step > 0 ? "more" : "less"}`,
  });
  button.addEventListener("click", () => {
    input.value = Math.max(countIn(input) + step, 0) || "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return button;
}

function takeUp() {
  for (const sheet of all(document, ".industry:not(.live)")) {
    sheet.classList.add("live");
    for (const input of all(sheet, "[data-piece]")) {
      input.before(stepper(input, -1));
      input.after(stepper(input, 1));
    }
    sheet.addEventListener("input", () => showTotals(sheet));
    showTotals(sheet);
  }
}

// A large nation has more counts than a request may have fields, and nearly all are blank.
function dropBlanks(formData) {
  for (const input of all(document, "[data-piece]")) {
    if (!input.value) formData.delete(input.name);
  }
}

document.addEventListener("formdata", ({ formData }) => dropBlanks(formData), true);
document.addEventListener("htmx:configRequest", ({ detail }) => dropBlanks(detail.formData));
document.addEventListener("htmx:afterRequest", takeUp);
takeUp();
