// The history's pictures load as they come into view, and paper needs them all.

const button = document.getElementById("print");

function loadPictures() {
  const pictures = [...document.querySelectorAll("main img")];
  for (const picture of pictures) picture.loading = "eager";
  return Promise.allSettled(pictures.map((picture) => picture.decode()));
}

button.addEventListener("click", async () => {
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: "Drawing the maps…" });
  await loadPictures();
  Object.assign(button, { disabled: false, textContent: label });
  button.focus();
  print();
});
addEventListener("beforeprint", loadPictures);
