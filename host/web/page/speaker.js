// Plays the mixer's samples, and keeps the workers that render sounds for it.

import { TICK_RATE } from "./pacer.js";

/** @import { Runtime } from "./runtime.js" */
/** @typedef {{ lane: number, description: string }} Order */

const SAMPLE_RATE = 48000;
/** How far ahead of the speaker samples are queued. It grows at each gap, until it suits the device. */
const FIRST_LEAD_FRAMES = 0.07 * SAMPLE_RATE;
const LEAD_STEP_FRAMES = 0.02 * SAMPLE_RATE;
const LONGEST_LEAD_FRAMES = 0.19 * SAMPLE_RATE;

/** Queues short buffers end to end. Unlike a worklet, that also works on a page that is not served over HTTPS. */
export class Speaker {
  #context = new AudioContext({ sampleRate: SAMPLE_RATE });
  #leadFrames = FIRST_LEAD_FRAMES;
  /** The frame at which the queue ends, while there is one. @type {number | undefined} */
  #endFrame;

  /** A browser allows sound only once the player has pressed something, so each press calls this. */
  wake() {
    if (this.#context.state !== "running") this.#context.resume();
  }

  sleep() {
    this.#context.suspend();
  }

  /**
   * How many frames to mix now. With no sound allowed, the mixer still keeps pace with the game.
   * @param {number} ticks
   */
  framesWanted(ticks) {
    if (this.#context.state !== "running") {
      this.#endFrame = undefined;
      return (ticks * SAMPLE_RATE) / TICK_RATE;
    }
    const now = Math.round(this.#context.currentTime * SAMPLE_RATE);
    if (this.#endFrame !== undefined && this.#endFrame < now) {
      this.#leadFrames = Math.min(this.#leadFrames + LEAD_STEP_FRAMES, LONGEST_LEAD_FRAMES);
      this.#endFrame = undefined;
    }
    this.#endFrame ??= now + LEAD_STEP_FRAMES;
    return Math.max(0, Math.round(now + this.#leadFrames - this.#endFrame));
  }

  /** @param {Float32Array} samples Left and right in turn. */
  play(samples) {
    const frames = samples.length / 2;
    if (this.#endFrame === undefined || frames === 0) return;
    const buffer = this.#context.createBuffer(2, frames, SAMPLE_RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let frame = 0; frame < frames; frame++) channel[frame] = samples[2 * frame + side];
    }
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#endFrame / SAMPLE_RATE);
    this.#endFrame += frames;
  }
}

/**
 * Starts a worker for each lane of host/web/sounds.rs. The result sends them orders, and says if they have any.
 * @param {WebAssembly.Module} module
 * @param {Runtime} runtime
 */
export function startRenderers(module, runtime) {
  let unanswered = 0;
  /** @param {Order[]} orders */
  const send = (orders) => {
    unanswered += orders.length;
    for (const { lane, description } of orders) workers[lane].postMessage(description);
  };
  const workers = [0, 1].map((lane) => {
    const worker = new Worker(new URL("renderer.js", import.meta.url), { type: "module" });
    worker.postMessage(module);
    worker.onmessage = ({ data: { samples, scale } }) => {
      unanswered--;
      send(runtime.ask({ rendered: { lane, scale } }, new Uint8Array(samples)).orders);
    };
    return worker;
  });
  return { send, areBusy: () => unanswered > 0 };
}
