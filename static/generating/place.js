// The page works without this, but for a choice whose map has not come back yet.

const choices = document.getElementById("choices");
const make = document.getElementById("make");

make.addEventListener("submit", () => {
  make.action = `?${new URLSearchParams(new FormData(choices))}`;
});

for (const [name, hidden] of [["sendError", false], ["responseError", false], ["beforeSend", true]]) {
  choices.addEventListener(`htmx:${name}`, () => {
    document.getElementById("no-answer").hidden = hidden;
  });
}
