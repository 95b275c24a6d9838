// The parts of index.html, and what the page says outside the game's picture.

const NOTICE_MILLISECONDS = 8000;
let noticeTimer = 0;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`index.html has no #${id}`);
}

/**
 * Shows a line over the game for a while.
 * @param {string} text
 */
export function showNotice(text) {
  const notice = Object.assign(element("notice", HTMLElement), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    notice.hidden = true;
  }, NOTICE_MILLISECONDS);
}

/**
 * Covers a game that has ended or cannot go on, and offers to start it again.
 * @param {string} text
 */
export function showEnding(text) {
  element("cover", HTMLElement).hidden = false;
  element("progress", HTMLElement).hidden = true;
  element("message", HTMLElement).textContent = text;
  Object.assign(element("again", HTMLButtonElement), { hidden: false, onclick: () => location.reload() }).focus();
}
