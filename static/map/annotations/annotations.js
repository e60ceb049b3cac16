// A side's annotations on the map: their size at each zoom, and the switch that hides them.

import { startPencil } from "./pencil.js";

const HIDDEN = "fulda-annotations-hidden";

function start(map, layer) {
  // view.js scales this element each time that it has the map painted afresh.
  const print = map.querySelector(".map-print");
  function fitPencil() {
    const scale = new DOMMatrix(print.style.transform).a;
    const onScreen = Math.min(Math.max(scale ** 0.15, 0.85), 1.15);
    layer.style.setProperty("--pencil", onScreen / scale);
  }
  new MutationObserver(fitPencil).observe(print, { attributeFilter: ["style"] });
  fitPencil();

  const show = map.querySelector("#show-annotations");
  try {
    show.checked = !localStorage.getItem(HIDDEN);
    show.addEventListener("change", () => localStorage.setItem(HIDDEN, show.checked ? "" : "yes"));
  } catch {
    // A browser that refuses storage forgets the switch with the page.
  }

  if (map.querySelector("#pencil")) startPencil(map, layer, show);
}

const layer = document.querySelector("#map .map-annotations");
if (layer) start(layer.closest("#map"), layer);
