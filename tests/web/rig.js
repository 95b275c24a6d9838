// Exports games, serves them from 127.0.0.1, and opens them in headless Chromium. `./dev test-web` sets the variables.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const { HOTCART, HOTCART_RUNTIME, CHROMIUM } = process.env;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
/** Nothing is timed, so this only has to end a test that has failed. */
const PATIENCE_MILLISECONDS = 120_000;

export const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Each shipped game, with the text of a replay of it. */
export function shippedGames() {
  const names = readdirSync("scripts").filter((name) => name !== "launcher" && existsSync(`scripts/${name}/main.lua`));
  return names.map((name) => ({ name, replay: readFileSync(`tests/${name}/whole-game.replay`, "utf8") }));
}

export async function startRig() {
  const folder = mkdtempSync(join(tmpdir(), "hotcart-web-"));
  const server = createServer(async ({ url }, response) => {
    const bytes = await readFile(join(folder, new URL(url, origin).pathname)).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(url)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });

  const rig = {
    folder,
    origin,

    exportGame(game, name) {
      execFileSync(HOTCART, ["export", game, "--web", "--runtime", HOTCART_RUNTIME, "-o", join(folder, "games", name)]);
    },

    /** A page with storage of its own. `before` runs in it before its own scripts. */
    async newPage({ before, ...options } = {}) {
      const page = await browser.newPage({ viewport: { width: 960, height: 540 }, ...options });
      page.setDefaultTimeout(PATIENCE_MILLISECONDS);
      if (before) await page.addInitScript(before);
      return page;
    },

    /** A page on which an exported game has finished loading. */
    async open(name, options) {
      const page = await rig.newPage(options);
      await page.goto(`${origin}/games/${name}/index.html`);
      await page.locator("#progress").waitFor({ state: "hidden" });
      return page;
    },

    /** Checks a replay in a runtime of its own, and gives the milliseconds of each tick. */
    async replay(name, text, draws) {
      const page = await rig.newPage();
      await page.goto(`${origin}/games/${name}/hotcart/style.css`);
      const check = async (replay) => {
        const { Runtime } = await import(new URL("runtime.js", location.href));
        const [wasm, game] = ["runtime.wasm", "../game.hotcart"].map(async (path) => (await fetch(path)).bytes());
        const runtime = await Runtime.start(await WebAssembly.compile(await wasm));
        return runtime.ask({ replay }, await game).times_ms;
      };
      return page.evaluate(check, { text, draws }).finally(() => page.close());
    },

    async stop() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
  return rig;
}
