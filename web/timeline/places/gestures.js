// Dragging and pinching a map.

const STILL_PIXELS = 5;

/**
 * @param {HTMLElement} surface
 * @param {(dx: number, dy: number) => void} pan
 * @param {(factor: number, x: number, y: number) => void} zoom About a point of the surface.
 */
export function followGestures(surface, pan, zoom) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @param {number} factor @param {MouseEvent} at */
  const zoomAt = (factor, at) => {
    const { left, top } = surface.getBoundingClientRect();
    zoom(factor, at.clientX - left, at.clientY - top);
  };
  /** @param {PointerEvent} a @param {PointerEvent} b */
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;

  surface.onpointerdown = (event) => {
    if (event.isPrimary) pointers.clear();
    if (event.button === 0) pointers.set(event.pointerId, event);
  };
  surface.onpointerup = surface.onpointercancel = (event) => pointers.delete(event.pointerId);
  surface.onpointermove = (event) => {
    const before = pointers.get(event.pointerId);
    if (!before || !event.buttons) return;
    // Until it is captured, it may still be a tap on a marker.
    if (before.type === 'pointerdown' && apart(before, event) < STILL_PIXELS) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    if (other) zoomAt(apart(event, other) / apart(before, other), other);
    else pan(event.clientX - before.clientX, event.clientY - before.clientY);
  };
  surface.ondblclick = (event) => zoomAt(2, event);
  // A plain wheel is left to scroll the page. A pinch on a touchpad comes with Ctrl.
  surface.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomAt(2 ** (-Math.sign(event.deltaY) / 4), event);
  };
}
