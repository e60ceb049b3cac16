// Takes a drag away from the map's panning when the pencil wants it. Two fingers always pan.

const DRAG_PIXELS = 7;

/**
 * `begin(event)` returns a gesture, or nothing to leave the pointer to the map. A gesture has
 * `move(event)`, `end(event, dragged)` and `cancel()`. `tap(event)` is offered each click that is
 * no part of a drag or a gesture, and returns whether it used it.
 */
export function watchGestures(map, begin, tap) {
  const pane = map.querySelector(".map-window");
  const far = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) > DRAG_PIXELS;
  let current = null;
  let pressed = null;
  let taken = false;

  function cancel() {
    const stopped = current;
    current = null;
    stopped?.gesture.cancel();
  }

  function press(event) {
    if (event.button || !pane.contains(event.target)) return;
    if (current) {
      // The map missed the first finger, and needs both to pinch.
      const { last } = current;
      cancel();
      taken = false;
      const { pointerId, pointerType, clientX, clientY } = last;
      pane.dispatchEvent(new PointerEvent("pointerdown", { pointerId, pointerType, clientX, clientY }));
    } else if (event.isPrimary) {
      const gesture = begin(event);
      pressed = event;
      taken = Boolean(gesture);
      if (!gesture) return;
      current = { gesture, last: event, dragged: false };
      // What was pressed may be drawn afresh under the finger.
      pane.setPointerCapture(event.pointerId);
      event.stopPropagation();
    }
  }

  const isOurs = (event) => event.pointerId === current?.last.pointerId;

  map.addEventListener("pointerdown", press, { capture: true });
  document.addEventListener("pointermove", (event) => {
    if (!isOurs(event)) return;
    current.last = event;
    current.dragged ||= far(pressed, event);
    if (current.dragged) current.gesture.move(event);
  });
  document.addEventListener("pointerup", (event) => {
    if (!isOurs(event)) return;
    const { gesture, dragged } = current;
    current = null;
    gesture.end(event, dragged);
  });
  document.addEventListener("pointercancel", (event) => isOurs(event) && cancel());
  // After a touch, this would take the focus from the note that is about to be typed.
  pane.addEventListener("mousedown", (event) => taken && event.preventDefault());

  function click(event) {
    if (!event.detail || !pressed || !pane.contains(event.target)) return;
    if (!taken && (far(pressed, event) || !tap(event))) return;
    event.stopPropagation();
    event.preventDefault();
  }
  map.addEventListener("click", click, { capture: true });

  return { cancel, isBusy: () => Boolean(current) };
}
