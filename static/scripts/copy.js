// A button that copies the link beside it. Without scripts, the link is selected by hand.

for (const button of document.querySelectorAll("[data-copy]")) {
  const field = button.previousElementSibling;
  button.hidden = false;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    } catch {
      // A site without HTTPS has no clipboard, but still has the older command.
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  });
}
