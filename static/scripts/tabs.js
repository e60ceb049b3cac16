// On a phone the campaign's tabs scroll sideways. Start with the current one in sight.

for (const current of document.querySelectorAll('.tabs [aria-current="true"]')) {
  const tabs = current.parentElement;
  tabs.scrollLeft = current.offsetLeft - (tabs.clientWidth - current.offsetWidth) / 2;
}
