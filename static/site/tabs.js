// On a phone the campaign's tabs scroll sideways. Start with the current one in sight.

const tabs = document.querySelector(".tabs");
const current = tabs.querySelector('[aria-current="true"]');
if (current) tabs.scrollLeft = current.offsetLeft - (tabs.clientWidth - current.offsetWidth) / 2;
