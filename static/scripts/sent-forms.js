// Back can bring a sent form back whole, with its user's saved changes beside the digests from
// before them. Changing one back would then look like no change, so such a page is loaded afresh.
let sent = false;
addEventListener("submit", (event) => {
  sent ||= Boolean(event.target.querySelector("[data-shown]"));
});
addEventListener("pageshow", (event) => {
  if (event.persisted && sent) location.replace(location.pathname + location.search);
});
