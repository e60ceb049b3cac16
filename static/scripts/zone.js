// Offers the browser's time zone to someone who has not chosen one.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const field of document.querySelectorAll("[data-guess-zone]")) {
  const known = !field.options || [...field.options].some((option) => option.value === zone);
  if (!field.value && known) field.value = zone;
}
