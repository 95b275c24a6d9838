// The page's pacing, on clocks that are moved by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Pacer } from "../../host/web/page/pacer.js";
import { Speaker } from "../../host/web/page/speaker.js";

/** The ticks in each frame of a minute, on a display whose frames come up to a millisecond early or late. */
function ticksAt(hertz) {
  const pacer = new Pacer();
  return Array.from({ length: 60 * hertz }, (_, frame) =>
    pacer.takeDue((frame * 1000) / hertz + Math.sin(frame * frame)),
  );
}

test("there are 60 ticks a second at any refresh rate", () => {
  for (const hertz of [24, 30, 50, 59.94, 60, 75, 90, 120, 144, 240, 360]) {
    const total = ticksAt(hertz).reduce((sum, ticks) => sum + ticks);
    assert.ok(Math.abs(total - 3600) <= 3, `${total} ticks at ${hertz} Hz`);
  }
});

test("a 60 Hz display has one tick in every frame", () => {
  assert.deepEqual([...new Set(ticksAt(60))], [1]);
});

test("a stall is not made up", () => {
  const pacer = new Pacer();
  assert.deepEqual(
    [0, 50, 5000, 5017].map((time) => pacer.takeDue(time)),
    [1, 3, 1, 1],
  );
});

/** The number of gaps in the sound, if frames come at these intervals in turn for ten seconds. */
function gapsWith(milliseconds) {
  const context = { state: "running", currentTime: 0 };
  context.createBuffer = (_, length) => ({ length, getChannelData: () => new Float32Array(length) });
  let [endFrame, gaps] = [undefined, 0];
  globalThis.AudioContext = new Proxy(Object, { construct: () => context });
  globalThis.AudioBufferSourceNode = class {
    constructor(_, { buffer }) {
      this.length = buffer.length;
    }
    connect() {}
    start(seconds) {
      const frame = Math.round(seconds * 48000);
      if (seconds < context.currentTime || frame !== (endFrame ?? frame)) gaps++;
      endFrame = frame + this.length;
    }
  };
  const speaker = new Speaker();
  for (let frame = 0; context.currentTime < 10; frame++) {
    speaker.play(new Float32Array(2 * speaker.framesWanted(1)));
    context.currentTime += milliseconds[frame % milliseconds.length] / 1000;
  }
  assert.ok(endFrame > 9.8 * 48000);
  return gaps;
}

test("sound has no gap through stalls of 50 ms, and soon none on a slower device", () => {
  assert.equal(gapsWith([16.7, 16.7, 4, 66.7]), 0);
  assert.equal(gapsWith([16.7, 100]), 2);
});
