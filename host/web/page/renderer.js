// A worker that renders sounds. It is sent the runtime's module, and then one description at a time.

import { Runtime } from "./runtime.js";

/** @type {Promise<Runtime>} */
let started;

self.onmessage = async ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    started = Runtime.start(data);
    return;
  }
  try {
    const runtime = await started;
    const { address, count, scale } = runtime.ask({ render: {} }, new TextEncoder().encode(data));
    const samples = runtime.buffer.slice(address, address + count * Int16Array.BYTES_PER_ELEMENT);
    self.postMessage({ samples, scale }, { transfer: [samples] });
  } catch (error) {
    // The sound is silent, and those that wait behind it get their turn.
    console.error(error);
    self.postMessage({ samples: new ArrayBuffer(0), scale: 0 });
  }
};
