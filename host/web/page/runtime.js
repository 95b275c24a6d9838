// Runs hotcart's WebAssembly, and gives it the little of WASI that it needs: a clock, random numbers and three streams.

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const NOT_IMPLEMENTED = 52;
const WALL_CLOCK = 0;
const STDOUT = 1;

/** What the runtime has refused to do, in words for the player. */
export class Refusal extends Error {}

export class Runtime {
  #memory = new WebAssembly.Memory({ initial: 0 });
  #answer = () => {};
  /** @type {Uint8Array[]} */
  #stdin = [];
  #stdout = "";
  #stderr = "";
  #decoder = new TextDecoder();

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const runtime = new Runtime();
    const calls = WebAssembly.Module.imports(module).map(({ name }) => [name, () => NOT_IMPLEMENTED]);
    const imports = { wasi_snapshot_preview1: { ...Object.fromEntries(calls), ...runtime.#systemCalls() } };
    const { exports } = await WebAssembly.instantiate(module, imports);
    runtime.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    /** @type {() => void} */ (exports._start)();
    runtime.#answer = /** @type {WebAssembly.Table} */ (exports.__indirect_function_table).get(Number(runtime.#stdout));
    return runtime;
  }

  /** The runtime's memory. Any request may grow it, and that detaches the buffer. */
  get buffer() {
    return this.#memory.buffer;
  }

  /**
   * Makes one of the requests of host/web/mod.rs.
   * @param {object} request
   * @param {Uint8Array} [bytes]
   * @returns {any}
   */
  ask(request, bytes = new Uint8Array()) {
    this.#stdin = [new TextEncoder().encode(`${JSON.stringify(request)}\n`), bytes];
    this.#stdout = "";
    try {
      this.#answer();
    } finally {
      if (this.#stderr) console.error(this.#stderr);
      this.#stderr = "";
    }
    const reply = JSON.parse(this.#stdout);
    if (reply.error) throw new Refusal(reply.error);
    return reply;
  }

  /** Addresses come as signed numbers, so each is made unsigned. @returns {Record<string, (...values: number[]) => number>} */
  #systemCalls() {
    return {
      clock_time_get: (clock, _precision, result) => {
        const milliseconds = clock === WALL_CLOCK ? Date.now() : performance.now();
        new DataView(this.buffer).setBigUint64(result >>> 0, BigInt(Math.round(milliseconds * 1e6)), true);
        return SUCCESS;
      },
      random_get: (address, length) => {
        crypto.getRandomValues(new Uint8Array(this.buffer, address >>> 0, length));
        return SUCCESS;
      },
      environ_sizes_get: (count, length) => {
        for (const result of [count, length]) new DataView(this.buffer).setUint32(result >>> 0, 0);
        return SUCCESS;
      },
      // There are no folders, so no path can be opened.
      fd_prestat_get: () => BAD_DESCRIPTOR,
      fd_read: (_descriptor, list, count, result) =>
        this.#transfer(list, count, result, (room) => {
          const index = this.#stdin.findIndex((bytes) => bytes.length > 0);
          if (index < 0) return 0;
          const taken = this.#stdin[index].subarray(0, room.length);
          room.set(taken);
          this.#stdin[index] = this.#stdin[index].subarray(taken.length);
          return taken.length;
        }),
      fd_write: (descriptor, list, count, result) =>
        this.#transfer(list, count, result, (bytes) => {
          const text = this.#decoder.decode(bytes, { stream: true });
          if (descriptor === STDOUT) this.#stdout += text;
          else this.#stderr += text;
          return bytes.length;
        }),
    };
  }

  /**
   * Reads or writes the first buffer with any room in a list of them. WASI allows stopping there.
   * @param {number} list
   * @param {number} count
   * @param {number} result Where the number of bytes goes.
   * @param {(bytes: Uint8Array) => number} move
   */
  #transfer(list, count, result, move) {
    const words = new Uint32Array(this.buffer, list >>> 0, 2 * count);
    const at = words.findIndex((length, index) => index % 2 === 1 && length > 0);
    const moved = at < 0 ? 0 : move(new Uint8Array(this.buffer, words[at - 1], words[at]));
    new DataView(this.buffer).setUint32(result >>> 0, moved, true);
    return SUCCESS;
  }
}
