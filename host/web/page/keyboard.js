// Reports keys by their places on the keyboard, and text as its layout gives it.

/** @import { Send } from "./main.js" */

/** The field always holds this, since some on-screen keyboards send nothing for Backspace in an empty one. */
const FILLER = " ";
/** @type {Record<string, string>} */
const KEYS_OF_EDITS = { deleteContentBackward: "Backspace", insertLineBreak: "Enter" };

/**
 * @param {HTMLTextAreaElement} field Unseen. Dead keys, input methods and on-screen keyboards need it to have the focus.
 * @param {Record<string, () => void>} ownKeys What the page does itself, by the keys' codes.
 * @param {Send} send
 */
export function listenToKeyboard(field, ownKeys, send) {
  /** @type {Set<string>} */
  const held = new Set();

  addEventListener("keydown", (event) => {
    // An on-screen keyboard's keys have no places.
    const code = event.code || event.key;
    if (event.target instanceof HTMLButtonElement || event.isComposing) return;
    const isCommand = event.metaKey || (event.ctrlKey && !event.altKey);
    const isBrowsers = isCommand || code === "F5" || code === "F12" || (code === "Tab" && event.shiftKey);
    if (!isBrowsers && !["Dead", "Process", "Unidentified"].includes(event.key)) event.preventDefault();
    if (code in ownKeys) {
      if (!event.repeat) ownKeys[code]();
      return;
    }
    held.add(code);
    send(event.repeat ? { repeat: code } : { down: code });
    if ([...event.key].length === 1 && !isCommand) send({ text: event.key });
  });

  addEventListener("keyup", (event) => {
    // macOS reports no release of a key while Command is down.
    for (const code of event.key === "Meta" ? [...held] : [event.code || event.key]) {
      held.delete(code);
      send({ up: code });
    }
  });

  const takeText = () => {
    const text = field.value.replace(FILLER, "");
    if (text) send({ text });
    field.value = FILLER;
  };
  field.value = FILLER;
  field.addEventListener("compositionend", takeText);
  field.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent) || event.isComposing) return;
    const code = KEYS_OF_EDITS[event.inputType];
    if (code) {
      field.value = FILLER;
      send({ down: code });
      send({ up: code });
    }
    takeText();
  });
}
