// Loads the runtime and the game, and then takes one turn with them in each of the display's frames.

import { element, showEnding, showNotice } from "./elements.js";
import { listenToKeyboard } from "./keyboard.js";
import { Pacer } from "./pacer.js";
import { Pads } from "./pads.js";
import { listenToPointer } from "./pointer.js";
import { Refusal, Runtime } from "./runtime.js";
import { Screen } from "./screen.js";
import { Speaker, startRenderers } from "./speaker.js";
import { Storage } from "./storage.js";
import { TouchPad } from "./touch_pad.js";

/** Reports one of the events of host/web/events.rs. @typedef {(event: object) => void} Send */

/** A game with more sounds than can be made in this time starts without them. They follow as it plays. */
const SOUND_WAIT_MILLISECONDS = 3000;

const stage = element("stage", HTMLElement);
const progress = element("progress", HTMLProgressElement);

/** @returns {Promise<number>} The time of the display's next frame. A hidden tab has none. */
const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {string} path From this script. */
async function download(path) {
  const { ok, status, body } = await fetch(new URL(path, import.meta.url), { cache: "no-cache" });
  if (!ok || !body) throw new Refusal(`${path.replace("../", "")} did not load: the server answered ${status}.`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(body.pipeThrough(counter)).arrayBuffer());
}

class Player {
  #runtime;
  #renderers;
  #screen = new Screen(stage, element("screen", HTMLCanvasElement));
  #speaker = new Speaker();
  #pads = new Pads();
  #storage = new Storage(() => showNotice("This browser's storage is blocked or full, so progress will not be kept."));
  /** @type {object[]} */
  #events = [];
  /** @type {Send} */
  #send = (event) => void this.#events.push(event);
  #touchPad = new TouchPad(this.#send);
  #isOver = false;

  /**
   * @param {WebAssembly.Module} module
   * @param {Runtime} runtime
   * @param {Uint8Array} game
   */
  constructor(module, runtime, game) {
    this.#runtime = runtime;
    this.#renderers = startRenderers(module, runtime);
    const utc_offset_seconds = -60 * new Date().getTimezoneOffset();
    runtime.ask({ start: { files: this.#storage.readAll(), utc_offset_seconds } }, game);
  }

  async play() {
    // A page that has been opened is not yet allowed fullscreen, whatever the settings say.
    this.#reportFullscreen();
    // The game's pictures and sounds are made behind the cover, so that the work does not hold up its first frames.
    const deadline = performance.now() + SOUND_WAIT_MILLISECONDS;
    const awaitsSounds = () => this.#renderers.areBusy() && performance.now() < deadline;
    for (let waiting = this.#turn(1); waiting > 0 || awaitsSounds(); waiting = this.#turn(0)) await nextFrame();
    element("cover", HTMLElement).hidden = true;
    this.#listen();
    const pacer = new Pacer();
    try {
      while (!this.#isOver) {
        const time = await nextFrame();
        if (document.hidden) continue;
        this.#pads.poll(this.#send);
        this.#turn(pacer.takeDue(time));
      }
    } finally {
      this.#isOver = true;
      this.#speaker.sleep();
    }
  }

  #listen() {
    listenToPointer(stage, this.#send);
    const ownKeys = { F8: () => this.#screen.download(), F9: () => showNotice("A GIF cannot be made in a browser.") };
    listenToKeyboard(element("typing", HTMLTextAreaElement), ownKeys, this.#send);
    for (const type of ["pointerdown", "pointerup", "keydown", "gamepadconnected"]) {
      addEventListener(type, () => this.#speaker.wake());
    }
    addEventListener("blur", () => this.#send({ focus_lost: {} }));
    document.addEventListener("fullscreenchange", () => this.#reportFullscreen());
    document.addEventListener("visibilitychange", () => {
      if (this.#isOver) return;
      if (!document.hidden) return this.#speaker.wake();
      this.#send({ focus_lost: {} });
      this.#turn(0);
      this.#speaker.sleep();
    });
  }

  /**
   * @param {number} ticks
   * @returns {number} How many pieces of background work are waiting.
   */
  #turn(ticks) {
    const sound_frames = this.#speaker.framesWanted(ticks);
    const news = { events: this.#events.splice(0), files: this.#storage.takeNews(), is_leaving: document.hidden };
    const reply = this.#runtime.ask({ turn: { ticks, sound_frames, ...news, ...this.#screen.measure() } });

    this.#speaker.play(new Float32Array(this.#runtime.buffer, reply.samples, 2 * sound_frames));
    if (reply.frame) this.#screen.show(reply.frame, this.#runtime.buffer);
    this.#renderers.send(reply.orders);
    this.#storage.write(reply.files);
    this.#touchPad.arrange(reply.touch_pad);
    for (const effect of reply.effects) {
      if ("print" in effect) console.log(effect.print);
      if ("warn" in effect) console.warn(effect.warn);
      if ("cursor" in effect) stage.style.cursor = effect.cursor ? "" : "none";
      if ("rumble" in effect) this.#pads.rumble(effect.rumble);
      if ("fullscreen" in effect) this.#setFullscreen(effect.fullscreen);
    }
    this.#isOver = reply.is_over;
    return reply.waiting_jobs;
  }

  #reportFullscreen() {
    this.#send({ fullscreen: Boolean(document.fullscreenElement) });
  }

  /** @param {boolean} isOn */
  async #setFullscreen(isOn) {
    if (isOn === Boolean(document.fullscreenElement)) return;
    try {
      await (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      showNotice("The browser did not allow fullscreen.");
      this.#reportFullscreen();
    }
  }
}

try {
  const compiled = download("runtime.wasm").then((bytes) => WebAssembly.compile(bytes));
  const [module, game] = await Promise.all([compiled, download("../game.hotcart")]);
  await new Player(module, await Runtime.start(module), game).play();
  showEnding("Thank you for playing.");
} catch (error) {
  console.error(error);
  showEnding(error instanceof Refusal ? error.message : `The game cannot go on (${error}).`);
}
