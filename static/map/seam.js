// A map that wraps goes on past its edges: a copy of it is laid beside the edge that is in view.

const SETTLE_MS = 40;

/** The same point on the lap that is nearest to an `x`. A map that does not wrap has a `lap` of 0. */
export const nearTo = (point, x, lap) => (lap ? { ...point, x: point.x + lap * Math.round((x - point.x) / lap) } : point);

export class Seam {
  /** `print` holds the layers of the map. */
  constructor(print, lap) {
    [this.lap, this.layers] = [lap, [...print.children]];
    this.copy = print.appendChild(document.createElement("div"));
    this.copy.className = "map-copy";
    this.copy.setAttribute("aria-hidden", "true");
    this.layers.forEach((layer, n) => {
      let timer;
      new MutationObserver(() => {
        clearTimeout(timer);
        timer = setTimeout(() => this.copy.children[n]?.replaceWith(copyOf(layer)), SETTLE_MS);
      }).observe(layer, { childList: true, subtree: true, attributes: true });
    });
  }

  /** There is no copy until it is needed, nor when the whole map is in view. */
  show({ x, width }) {
    const side = x < 0 ? -1 : Number(x + width > this.lap);
    if (!side || (x < 0 && x + width > this.lap)) return this.copy.replaceChildren();
    this.copy.style.left = `${side * this.lap}px`;
    if (!this.copy.firstChild) this.copy.append(...this.layers.map(copyOf));
  }
}

function copyOf(layer) {
  const copy = layer.cloneNode(true);
  copy.removeAttribute("id");
  for (const link of copy.querySelectorAll("a")) link.setAttribute("tabindex", "-1");
  return copy;
}
