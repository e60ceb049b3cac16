// Pan and zoom. A view is the point of the sheet in the middle of the window, and a scale.

import Panzoom from "../vendor/panzoom/panzoom.es.js";
import { Seam, nearTo } from "./seam.js";

const CLOSEST = 2.5;
const LEGIBLE = 0.6;
const TAPPABLE = 0.25;
const NEAREST_FEW = 4;
const PHONE_WIDTH = 600;
const ZOOM_STEP = 1.5;
const DRAG_PIXELS = 7;
const REST_MS = 160;
const FRAGMENT = /^#map=(-?\d+),(-?\d+),([1-9]\d*)$/;

// The least scale of each level of detail in chart.css.
const ZOOMS = Object.entries({ near: 0.85, middle: 0.55, wide: 0.34, far: 0 });

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class View {
  /** `onRest` is called whenever the view has come to rest. */
  constructor(map, grid, onRest) {
    this.map = map;
    this.window = map.querySelector(".map-window");
    this.sheet = map.querySelector(".map-sheet");
    this.whole = grid.whole;
    this.lap = grid.lap ?? 0;
    this.seam = this.lap ? new Seam(this.sheet.firstElementChild, this.lap) : null;
    this.onRest = onRest;
    this.dragged = false;
    this.measure();

    this.panzoom = Panzoom(this.sheet, {
      canvas: true,
      cursor: "",
      overflow: "clip",
      minScale: this.farthest,
      maxScale: CLOSEST,
      handleStartEvent: () => {},
      setTransform: () => {
        this.draw();
        this.restSoon();
      },
    });
    this.go(this.linked() ?? this.first(grid));
    this.draw();
    this.opening = this.fragment;
    this.watchButtons();
    this.watchPointers();
    this.watchWindow(grid);
  }

  get scale() {
    return this.panzoom.getScale();
  }

  get middle() {
    return this.fromWindow(this.width / 2, this.height / 2);
  }

  get farthest() {
    return clamp(this.framing(this.whole).scale * 0.9, 0.005, LEGIBLE);
  }

  get fragment() {
    const { x, y } = this.middle;
    return `#map=${[x, y, this.scale * 100].map(Math.round)}`;
  }

  /** The part of the sheet that the window shows. */
  get visible() {
    const { x, y } = this.fromWindow(0, 0);
    return { x, y, width: this.width / this.scale, height: this.height / this.scale };
  }

  pointOf({ clientX, clientY }) {
    const { left, top } = this.window.getBoundingClientRect();
    return nearTo(this.fromWindow(clientX - left, clientY - top), this.lap / 2, this.lap);
  }

  /** A point of the sheet, or its copy across the seam if that is nearer to the middle. */
  nearest(point) {
    return this.visible.width < this.lap ? nearTo(point, this.middle.x, this.lap) : point;
  }

  go({ x, y, scale = this.scale }) {
    this.panzoom.zoom(scale);
    const [startX, startY] = [this.width / 2 / this.scale - x, this.height / 2 / this.scale - y];
    // Panzoom pans to its start a moment after it is made, which must not undo this.
    this.panzoom.setOptions({ startX, startY });
    this.panzoom.pan(startX, startY);
  }

  /** Put a point in the middle, near enough to read what is there. */
  closeIn({ x, y }) {
    this.go({ x, y, scale: Math.max(this.scale, LEGIBLE) });
  }

  /** If none of some points is in view, draw back from `home` until the nearest few are. */
  takeIn(home, points) {
    if (!points.length || points.some((point) => this.shows(point, 0))) return;
    const scales = points
      .map((point) => nearTo({ x: point.x, y: point.y }, home.x, this.lap))
      .map(({ x, y }) => Math.min(this.width / Math.abs(x - home.x), this.height / Math.abs(y - home.y)) / 2.4);
    const scale = Math.min(...scales.sort((a, b) => b - a).slice(0, NEAREST_FEW));
    this.go({ x: home.x, y: home.y, scale: Math.min(Math.max(scale, TAPPABLE), this.scale) });
  }

  /** `way` is "in", "out" or "fit". */
  zoom(way) {
    if (way === "fit") this.go(this.framing(this.whole));
    else this.go({ ...this.middle, scale: this.scale * (way === "in" ? ZOOM_STEP : 1 / ZOOM_STEP) });
  }

  shows(point, margin) {
    const { x, y } = this.nearest(point);
    const { x: left, y: top, width, height } = this.visible;
    return x >= left + margin && x <= left + width - margin
      && y >= top + margin && y <= top + height - margin;
  }

  /** Pan no further than it takes to have a point well inside the window. */
  follow(point) {
    const { x, y } = this.nearest(point);
    const { middle, visible } = this;
    const [across, down] = [visible.width, visible.height].map((n) => Math.max(n / 2 - 110, 0));
    this.go({ x: clamp(middle.x, x - across, x + across), y: clamp(middle.y, y - down, y + down) });
  }

  measure() {
    this.width = this.window.clientWidth;
    this.height = this.window.clientHeight;
  }

  fromWindow(left, top) {
    const pan = this.panzoom.getPan();
    return { x: left / this.scale - pan.x, y: top / this.scale - pan.y };
  }

  framing([x, y, width, height]) {
    const scale = Math.min(this.width / width, this.height / height, 1.1) || LEGIBLE;
    return { x: x + width / 2, y: y + height / 2, scale };
  }

  first({ focus, heart }) {
    const framed = this.framing(focus);
    const cramped = this.width < PHONE_WIDTH && framed.scale < LEGIBLE;
    const { x, y, scale } = cramped ? { x: heart[0], y: heart[1], scale: LEGIBLE } : framed;
    const onSheet = (at, seen, whole) =>
      seen < whole ? clamp(at, seen / 2, whole - seen / 2) : whole / 2;
    return {
      x: this.width / scale < this.lap ? x % this.lap : onSheet(x, this.width / scale, this.whole[2]),
      y: onSheet(y, this.height / scale, this.whole[3]),
      scale,
    };
  }

  linked() {
    const [, x, y, percent] = location.hash.match(FRAGMENT)?.map(Number) ?? [];
    return percent ? { x, y, scale: clamp(percent / 100, this.farthest, CLOSEST) } : null;
  }

  /** A gesture only slides and stretches what the browser has painted, which is cheap. */
  draw() {
    // Zoomed far out, the old print would be a very large picture.
    if (!this.printed || this.scale < this.printed / 2.5) this.print();
    const { x, y } = this.panzoom.getPan();
    const [left, top] = [x, y].map(
      (at) => Math.round(at * this.scale * devicePixelRatio) / devicePixelRatio,
    );
    const stretch = this.scale / this.printed;
    this.sheet.style.transform = `translate(${left}px, ${top}px) scale(${stretch})`;
    this.seam?.show(this.visible);
  }

  /** Have the map painted afresh, sharp at this scale and with the detail that suits it. */
  print() {
    this.printed = this.scale;
    this.closest = Math.max(this.closest ?? 0, this.scale);
    if (this.scale < this.closest / 3) this.renewLayer();
    this.sheet.firstElementChild.style.transform = `scale(${this.scale})`;
    this.map.dataset.zoom = ZOOMS.find(([, least]) => this.scale >= least)[0];
  }

  /** Chromium keeps a layer as fine as it ever was, and leaves blank what then exceeds its memory. */
  renewLayer() {
    this.closest = this.scale;
    this.sheet.style.willChange = "auto";
    requestAnimationFrame(() => requestAnimationFrame(() => (this.sheet.style.willChange = "")));
  }

  restSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.rest(), REST_MS);
  }

  rest() {
    if (this.pointers.size) return;
    const { x, y } = this.middle;
    const lapped = nearTo({ x }, this.lap / 2, this.lap).x;
    const kept = { x: clamp(lapped, 0, this.whole[2]), y: clamp(y, 0, this.whole[3]) };
    if (Math.hypot(kept.x - x, kept.y - y) > 1) this.go(kept);
    this.print();
    this.draw();
    if (this.fragment !== this.opening) this.opening = null;
    this.remember();
    this.onRest();
  }

  /** A view that nobody has moved is left out of the address, to suit whoever opens it next. */
  remember() {
    if (!this.opening) history.replaceState(history.state, "", this.fragment);
  }

  watchButtons() {
    for (const button of this.map.querySelectorAll("[data-view]")) {
      button.addEventListener("click", () => this.zoom(button.dataset.view));
    }
  }

  watchPointers() {
    this.pointers = new Map();
    const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const press = (event) => {
      // Panzoom would follow a right click, whose release the context menu swallows.
      if (event.button) return event.stopImmediatePropagation();
      this.pointers.set(event.pointerId, event);
      const [one, other] = this.pointers.values();
      this.dragged = Boolean(other);
      // Panzoom adds step / 80 to the scale for each pixel of pinch. This makes it proportional.
      if (other) this.panzoom.setOptions({ step: (80 * this.scale) / (gap(one, other) || 1) });
    };
    this.window.addEventListener("pointerdown", press, { capture: true });
    document.addEventListener("pointermove", (event) => {
      const start = this.pointers.get(event.pointerId);
      if (start && gap(start, event) > DRAG_PIXELS) this.dragged = true;
    });
    for (const type of ["pointerup", "pointercancel"]) {
      document.addEventListener(type, (event) => {
        if (this.pointers.delete(event.pointerId)) this.restSoon();
      });
    }
    this.window.addEventListener("dragstart", (event) => event.preventDefault());
    const wheel = (event) => {
      event.preventDefault();
      // A trackpad's pinch arrives as a wheel with the control key down, in much smaller steps.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      this.panzoom.zoomToPoint(this.scale * Math.exp(-clamp(pixels, -150, 150) / 500), event);
    };
    this.window.addEventListener("wheel", wheel, { passive: false });
  }

  watchWindow(grid) {
    new ResizeObserver(() => {
      const { middle, width } = this;
      this.measure();
      this.panzoom.setOptions({ minScale: this.farthest });
      // A change of height alone is a panel opening below: the map should hold still under it.
      if (this.width !== width) this.go(width ? middle : (this.linked() ?? this.first(grid)));
      if (this.opening) this.opening = this.fragment;
    }).observe(this.window);
    addEventListener("hashchange", () => {
      const view = this.linked();
      if (view) this.go(view);
    });
  }
}
