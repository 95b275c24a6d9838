// Keeps saves and settings in localStorage, an item for each file, in the same text as on a disk.

/** The text of files by their paths, where null is a file that has been removed. @typedef {Record<string, string | null>} Files */

const PREFIX = "hotcart/";

export class Storage {
  /** What other tabs have stored since the runtime was last told. @type {Files} */
  #news = {};
  /** What could not be stored, to try again along with the next change. @type {Files} */
  #unstored = {};
  #onFirstFailure;

  /** @param {() => void} onFirstFailure */
  constructor(onFirstFailure) {
    this.#onFirstFailure = onFirstFailure;
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(PREFIX)) this.#news[key.slice(PREFIX.length)] = newValue;
    });
  }

  /** @returns {Files} */
  readAll() {
    try {
      const items = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
      return Object.fromEntries(items.map(([key, text]) => [key.slice(PREFIX.length), text]));
    } catch {
      // The player is told once there is something to lose.
      return {};
    }
  }

  takeNews() {
    const news = this.#news;
    this.#news = {};
    return news;
  }

  /** @param {Files} files */
  write(files) {
    if (Object.keys(files).length === 0) return;
    for (const [path, text] of Object.entries(Object.assign(this.#unstored, files))) {
      try {
        if (text === null) localStorage.removeItem(PREFIX + path);
        else localStorage.setItem(PREFIX + path, text);
        delete this.#unstored[path];
      } catch {
        this.#onFirstFailure();
        this.#onFirstFailure = () => {};
      }
    }
  }
}
