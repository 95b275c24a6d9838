// Reports gamepads, which a browser offers only for polling, and shakes them.

/** @import { Send } from "./main.js" */

/** In the order of the standard mapping, in which the triggers are buttons. */
const BUTTONS = [
  ...["south", "east", "west", "north", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger"],
  ...["select", "start", "left_stick", "right_stick", "up", "down", "left", "right", "guide"],
];
const AXES = ["left_x", "left_y", "right_x", "right_y"];

/** The pads that are connected. A frame that is not allowed any has none. */
function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

export class Pads {
  /** The last value of each control, for each pad. @type {Map<number, Record<string, number>>} */
  #known = new Map();

  /** @param {Send} send */
  poll(send) {
    const pads = connected();
    for (const index of this.#known.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      this.#known.delete(index);
      send({ pad_disconnected: index });
    }
    for (const { index, id, buttons, axes } of pads) {
      if (!this.#known.has(index)) send({ pad_connected: [index, id] });
      const old = this.#known.get(index) ?? {};
      /** @type {Record<string, number>} */
      const now = {};
      BUTTONS.forEach((name, at) => {
        now[name] = name.endsWith("trigger") ? (buttons[at]?.value ?? 0) : Number(buttons[at]?.pressed ?? false);
      });
      AXES.forEach((name, at) => {
        now[name] = axes[at] ?? 0;
      });
      for (const [name, value] of Object.entries(now).filter(([name, value]) => value !== (old[name] ?? 0))) {
        const isAxis = AXES.includes(name) || name.endsWith("trigger");
        send(isAxis ? { pad_axis: [index, name, value] } : { pad_button: [index, `pad:${name}`, value > 0] });
      }
      this.#known.set(index, now);
    }
  }

  /** @param {{ pads: number[], strength: number, seconds: number }} rumble */
  rumble({ pads, strength, seconds }) {
    const effect = { duration: seconds * 1000, strongMagnitude: strength, weakMagnitude: strength };
    for (const pad of connected().filter(({ index }) => pads.includes(index))) {
      // A pad with no motor refuses.
      pad.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
    }
  }
}
