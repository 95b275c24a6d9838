// Reports the mouse, its wheel, and a touch as the mouse.

/** @import { Send } from "./main.js" */

/** In the order of the bits of an event's `buttons`. */
const BUTTONS = ["mouse:left", "mouse:right", "mouse:middle", "mouse:back", "mouse:forward"];
const WHEELS = [
  ["mouse:wheel_left", "mouse:wheel_right"],
  ["mouse:wheel_up", "mouse:wheel_down"],
];
/** How far a touchpad scrolls for one notch of a wheel. */
const NOTCH_PIXELS = 40;

/**
 * @param {HTMLElement} stage
 * @param {Send} send
 */
export function listenToPointer(stage, send) {
  let [heldButtons, holder] = [0, 0];

  /** @param {PointerEvent} event */
  const follow = (event) => {
    // The first finger down is the mouse until it lifts.
    if (heldButtons !== 0 && event.pointerId !== holder) return;
    holder = event.pointerId;
    if (event.type !== "pointercancel") {
      const { left, top } = stage.getBoundingClientRect();
      send({ pointer: [event.clientX - left, event.clientY - top].map((length) => length * devicePixelRatio) });
    }
    // A press that began elsewhere is not the game's.
    const buttons = heldButtons === 0 && event.type !== "pointerdown" ? 0 : event.buttons;
    BUTTONS.forEach((name, bit) => {
      if ((buttons ^ heldButtons) & (1 << bit)) send(buttons & (1 << bit) ? { down: name } : { up: name });
    });
    heldButtons = buttons;
  };
  stage.addEventListener("pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    follow(event);
  });
  stage.addEventListener("pointermove", follow);
  stage.addEventListener("pointerup", follow);
  stage.addEventListener("pointercancel", follow);
  // The right button would open a menu, and the side buttons leave the page.
  for (const type of ["contextmenu", "mouseup"]) addEventListener(type, (event) => event.preventDefault());

  const notches = [0, 0];
  /** @param {WheelEvent} event */
  const turn = (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? NOTCH_PIXELS : 1;
    [event.deltaX, event.deltaY].forEach((delta, axis) => {
      // A wheel's notch is one event, of a length that depends on the system.
      notches[axis] += Math.max(-1, Math.min(1, delta / unit));
      if (Math.abs(notches[axis]) < 1) return;
      const name = WHEELS[axis][Number(notches[axis] > 0)];
      notches[axis] %= 1;
      send({ down: name });
      send({ up: name });
    });
  };
  stage.addEventListener("wheel", turn, { passive: false });
}
