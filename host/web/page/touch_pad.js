// The on-screen pad and the buttons beside it, which a page shows once it knows that it has a touch screen.

import { element } from "./elements.js";

/** @import { Send } from "./main.js" */
/** @typedef {{ label: string, control: string }} Part */
/** What host/web/touch_pad.rs has chosen. @typedef {{ directions: Part[], buttons: Part[], has_text: boolean }} Layout */

/** Each direction's angle, in degrees clockwise from up. @type {Record<string, number>} */
const ANGLES = { up: 0, right: 90, down: 180, left: 270 };
/** A thumb this near to a direction presses it, so that there is room for diagonals. */
const REACH_DEGREES = 62;
const DEAD_ZONE_PIXELS = 10;

export class TouchPad {
  #send;
  #directions = element("directions", HTMLElement);
  #buttons = element("buttons", HTMLElement);
  #field = element("typing", HTMLTextAreaElement);
  /** @type {Layout} */
  #layout = { directions: [], buttons: [], has_text: false };
  #isTouched = matchMedia("(pointer: coarse)").matches;
  #isPutAway = false;
  /** The controls under each finger. @type {Map<number, string[]>} */
  #fingers = new Map();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    addEventListener("pointerup", ({ pointerType }) => {
      this.#isTouched ||= pointerType === "touch";
      this.#show();
    });
    this.#follow(this.#directions, (event) => this.#directionsAt(event));
    this.#follow(this.#buttons, ({ clientX, clientY }) => {
      const part = document.elementFromPoint(clientX, clientY);
      return part instanceof HTMLElement && part.dataset.control ? [part.dataset.control] : [];
    });

    /** @type {Record<string, () => void>} */
    const tools = {
      type: () => this.#field.focus(),
      "toggle-pad": () => {
        this.#isPutAway = !this.#isPutAway;
        this.#show();
      },
      // A game may have taken Escape for itself, but Start always pauses.
      pause: () => {
        send({ down: "pad:start" });
        send({ up: "pad:start" });
      },
    };
    for (const [id, use] of Object.entries(tools)) {
      const button = element(id, HTMLButtonElement);
      button.addEventListener("click", () => {
        button.blur();
        use();
      });
    }
    this.#show();
  }

  /** @param {Layout} layout */
  arrange(layout) {
    // On a touch screen the focus would bring up the keyboard, so there it waits for its button.
    const isIdle = document.hasFocus() && document.activeElement === document.body;
    if (layout.has_text && !this.#isTouched && isIdle) this.#field.focus({ preventScroll: true });
    if (JSON.stringify(layout) === JSON.stringify(this.#layout)) return;
    this.#layout = layout;
    this.#directions.replaceChildren(
      ...layout.directions.map((part) => make(part, "", `grid-area: ${part.label}; --turn: ${ANGLES[part.label]}deg`)),
    );
    this.#buttons.replaceChildren(...layout.buttons.map((part) => make(part, part.label, "")));
    this.#show();
  }

  #show() {
    const hasDirections = this.#layout.directions.length > 0;
    document.body.classList.toggle("is-touched", this.#isTouched);
    document.body.classList.toggle("has-pad", this.#isTouched && hasDirections && !this.#isPutAway);
    element("toggle-pad", HTMLElement).hidden = !hasDirections;
    element("type", HTMLElement).hidden = !this.#layout.has_text;
  }

  /** @param {PointerEvent} event */
  #directionsAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#directions.getBoundingClientRect();
    const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
    if (Math.hypot(x, y) < DEAD_ZONE_PIXELS) return [];
    const degrees = (Math.atan2(x, -y) * 180) / Math.PI;
    /** @param {Part} part */
    const isNear = ({ label }) => Math.abs(((degrees - ANGLES[label] + 900) % 360) - 180) < REACH_DEGREES;
    return this.#layout.directions.filter(isNear).map(({ control }) => control);
  }

  /**
   * Lets a finger that lands in `area` slide from part to part.
   * @param {HTMLElement} area
   * @param {(event: PointerEvent) => string[]} controlsAt
   */
  #follow(area, controlsAt) {
    area.addEventListener("pointerdown", (event) => {
      area.setPointerCapture(event.pointerId);
      this.#move(event.pointerId, controlsAt(event));
    });
    area.addEventListener("pointermove", (event) => {
      if (this.#fingers.has(event.pointerId)) this.#move(event.pointerId, controlsAt(event));
    });
    /** @param {PointerEvent} event */
    const lift = (event) => this.#move(event.pointerId, undefined);
    area.addEventListener("pointerup", lift);
    area.addEventListener("pointercancel", lift);
  }

  /**
   * @param {number} finger
   * @param {string[] | undefined} controls What is now under it, unless it has lifted.
   */
  #move(finger, controls) {
    const before = new Set([...this.#fingers.values()].flat());
    if (controls) this.#fingers.set(finger, controls);
    else this.#fingers.delete(finger);
    const held = new Set([...this.#fingers.values()].flat());
    for (const control of before.difference(held)) this.#send({ up: control });
    for (const control of held.difference(before)) this.#send({ down: control });
    for (const part of [...this.#directions.children, ...this.#buttons.children]) {
      part.classList.toggle("held", held.has(part.getAttribute("data-control") ?? ""));
    }
  }
}

/**
 * @param {Part} part
 * @param {string} text
 * @param {string} style
 */
function make({ label, control }, text, style) {
  const part = document.createElement("div");
  Object.assign(part, { textContent: text, role: "button", ariaLabel: label });
  part.dataset.control = control;
  part.style.cssText = style;
  return part;
}
