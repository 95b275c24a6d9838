// Shows the runtime's frames on the canvas. Sizes and places are in the screen's physical pixels, as the shell's are.

/**
 * @typedef {object} Frame
 * @property {number} address
 * @property {[number, number]} size
 * @property {[number, number, number, number]} place Its left, top, width and height on the stage.
 * @property {boolean} is_smooth
 * @property {string} text All that it says.
 */

/** The least size of the pause menu's text, in CSS pixels, and the fewest ems that it needs on a side. */
const LEAST_EM = 15;
const FEWEST_EMS = 24;

export class Screen {
  #stage;
  #canvas;
  #context;

  /**
   * @param {HTMLElement} stage
   * @param {HTMLCanvasElement} canvas
   */
  constructor(stage, canvas) {
    this.#stage = stage;
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  }

  /** What the shell needs to know of the stage. */
  measure() {
    const { width, height } = this.#stage.getBoundingClientRect();
    return {
      window: [width, height].map((length) => Math.round(length * devicePixelRatio)),
      least_em: Math.min(LEAST_EM, Math.min(width, height) / FEWEST_EMS) * devicePixelRatio,
    };
  }

  /**
   * @param {Frame} frame
   * @param {ArrayBuffer} memory
   */
  show({ address, size: [width, height], place, is_smooth, text }, memory) {
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#context.putImageData(new ImageData(new Uint8ClampedArray(memory, address, width * height * 4), width), 0, 0);
    // Some browsers round a box to whole CSS pixels, and none rounds a transform.
    const [left, top, across, down] = place.map((length) => length / devicePixelRatio);
    canvas.style.transform = `translate(${left}px, ${top}px) scale(${across / width}, ${down / height})`;
    canvas.style.imageRendering = is_smooth ? "auto" : "pixelated";
    // A canvas's content is what a screen reader reads for it.
    if (canvas.textContent !== text) canvas.textContent = text;
  }

  /** Gives the picture to the player as a PNG file. */
  download() {
    const link = document.createElement("a");
    Object.assign(link, { href: this.#canvas.toDataURL(), download: `${document.title}.png` });
    link.click();
  }
}
