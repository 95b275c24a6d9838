import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { PHONE, shippedGames, startRig } from "./rig.js";

let rig;
before(async () => {
  rig = await startRig();
  rig.exportGame("tests/web/probe", "probe");
  // If the runtime does not start at all, each test would wait for it in vain.
  const page = await rig.open("probe");
  assert.ok(await page.locator("#cover").isHidden(), await page.locator("#message").textContent());
  await page.close();
});
after(() => rig.stop());

/** A test on a page of the probe game. */
function probe(name, options, work) {
  test(name, async () => {
    const page = await rig.open("probe", options);
    await work(page).finally(() => page.close());
  });
}

const screenText = (page) => page.locator("#screen").textContent();
const sees = (page, text) => page.locator("#screen", { hasText: text }).waitFor();
const seesNo = (page, text) => page.locator("#screen", { hasNotText: text }).waitFor();
const tickOf = async (page) => Number((await screenText(page)).match(/tick=(\d+)/)[1]);
const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

async function passFrames(page, count) {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Where the probe's red square is in the page. */
async function target(page) {
  await passFrames(page, 2);
  const { x, y, width, height } = await page.locator("#screen").boundingBox();
  return [x + (width * 220) / 320, y + (height * 120) / 180];
}

test("the runtime is at most 3.5 MB gzipped, and imports only from WASI", async () => {
  assert.ok(gzipSync(readFileSync(process.env.HOTCART_RUNTIME), { level: 9 }).length <= 3_500_000);
  const page = await rig.open("probe");
  const imports = await page.evaluate(async () =>
    WebAssembly.Module.imports(await WebAssembly.compile(await (await fetch("hotcart/runtime.wasm")).bytes())),
  );
  assert.deepEqual([...new Set(imports.map(({ module }) => module))], ["wasi_snapshot_preview1"]);
  await page.close();
});

for (const { name, replay } of shippedGames()) {
  test(`${name} does what its replay says, and starts on a page`, async () => {
    rig.exportGame(name, name);
    assert.equal((await rig.replay(name, replay, false)).length, Number(replay.match(/^end (\d+)/m)[1]));
    const page = await rig.open(name);
    assert.ok(await page.locator("#cover").isHidden());
    assert.notEqual(await screenText(page), "");
    await page.close();
  });
}

test("a replay of another game does not match", async () => {
  await assert.rejects(rig.replay("probe", shippedGames()[0].replay, false), /differs/);
});

test("it plays in a frame, and asks only for its own files", async () => {
  writeFileSync(join(rig.folder, "outer.html"), '<iframe src="games/probe/index.html" width="640" height="360">');
  const page = await rig.newPage();
  const requests = [];
  page.on("request", (request) => request.frame() !== page.mainFrame() && requests.push(request.url()));
  await page.goto(`${rig.origin}/outer.html`);
  const frame = page.frames()[1];
  await frame.locator("#cover").waitFor({ state: "hidden" });
  await page.mouse.click(...(await target(frame)));
  await press(page, "z");
  await sees(frame, "score=1 jumps=1");
  assert.ok(requests.length > 3 && requests.every((url) => url.startsWith(`${rig.origin}/games/probe/`)), requests);
  await page.close();
});

probe("the title stays text", {}, async (page) => {
  assert.equal(await page.title(), "Probe </title><b>&amp;");
  assert.equal(await page.locator("h1").textContent(), await page.title());
});

probe("a click scores, and the save outlasts a reload", {}, async (page) => {
  await page.mouse.click(10, 10);
  await page.mouse.click(...(await target(page)));
  await sees(page, "score=1");
  await page.waitForFunction(() => /^-- hotcart save 1.*score = 1/s.test(localStorage["hotcart/saves/probe.save"]));
  await page.reload();
  await sees(page, "score=1");
});

probe("a damaged save is set aside", { before: 'localStorage["hotcart/saves/probe.save"] = "{ sco"' }, async (page) => {
  await sees(page, "score=0");
  assert.equal(await page.evaluate(() => localStorage["hotcart/saves/probe.save.damaged-1"]), "{ sco");
});

const FAILING_STORAGE = {
  blocked: 'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })',
  full: 'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }',
};
for (const [state, before] of Object.entries(FAILING_STORAGE)) {
  probe(`${state} storage gives one notice, and play goes on`, { before }, async (page) => {
    await page.mouse.click(...(await target(page)));
    await page.locator("#notice", { hasText: "progress will not be kept" }).waitFor({ state: "attached" });
    await page.locator("#notice").evaluate((notice) => notice.replaceChildren());
    await page.mouse.click(...(await target(page)));
    await sees(page, "score=2");
    await passFrames(page, 30);
    assert.equal(await page.locator("#notice").textContent(), "");
  });
}

probe("keys, text, the wheel and the cursor work", {}, async (page) => {
  await press(page, "ArrowRight", "z", "Shift+A");
  await page.locator("#typing:focus").waitFor();
  await page.keyboard.insertText("é漢");
  await page.mouse.move(100, 100);
  await page.mouse.wheel(0, 120);
  await sees(page, /jumps=1 steps=1 notches=-?1 .* typed=zAé漢\./s);
  await press(page, "F10");
  await page.waitForFunction(() => getComputedStyle(document.querySelector("#screen")).cursor === "none");
});

probe("the pause menu rebinds a key, and that outlasts a reload", {}, async (page) => {
  await press(page, "Escape", "ArrowUp", "ArrowUp", "Enter");
  await sees(page, "Jump");
  await press(page, "Enter", "q", "Escape", "Escape");
  await page.waitForFunction(() => localStorage["hotcart/settings.toml"]?.includes("key:q"));
  await page.reload();
  await page.locator("#cover").waitFor({ state: "hidden" });
  await press(page, "q");
  await sees(page, "steps=-1");
});

probe("the menu follows fullscreen, whoever ends it", {}, async (page) => {
  await press(page, "Escape", "F11");
  await page.waitForFunction(() => document.fullscreenElement);
  await sees(page, /Fullscreen\s+On/);
  await page.evaluate(() => document.exitFullscreen());
  await sees(page, /Fullscreen\s+Off/);
});

probe("a touch is the mouse, and the on-screen pad presses the game's controls", PHONE, async (page) => {
  await page.touchscreen.tap(...(await target(page)));
  await sees(page, "score=1");
  for (const name of ["right", "jump"]) {
    await page.touchscreen.tap(...middleOf(await page.getByLabel(name, { exact: true }).boundingBox()));
  }
  await sees(page, "jumps=1 steps=1");
  await page.getByLabel("Keyboard").tap();
  await page.keyboard.insertText("hi");
  await sees(page, "typed=hi.");
  await page.getByLabel("On-screen pad").tap();
  await page.locator("#directions").waitFor({ state: "hidden" });
  await page.getByLabel("Pause").tap();
  await sees(page, "Paused");
});

function plugInPad() {
  const playEffect = async (_, effect) => Object.assign(window, { shaken: effect });
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  window.pads = [null, { index: 1, id: "pad", buttons, axes: [0, 0, 0, 0], vibrationActuator: { playEffect } }];
  navigator.getGamepads = () => window.pads;
}

probe("a pad plays and shakes, and a desktop has no on-screen one", { before: plugInPad }, async (page) => {
  await page.evaluate("pads[1].buttons[0].pressed = true; pads[1].axes[1] = 0.8");
  await sees(page, /jumps=1 .* pads=1 stick=0.8/s);
  assert.deepEqual(await page.evaluate("shaken"), { duration: 250, strongMagnitude: 0.5, weakMagnitude: 0.5 });
  await page.evaluate("pads = []");
  await sees(page, "pads=0");
  assert.ok(await page.locator("#directions").isHidden());
});

function listenToSpeaker() {
  const start = AudioBufferSourceNode.prototype.start;
  window.peak = 0;
  AudioBufferSourceNode.prototype.start = function (time) {
    window.peak = Math.max(window.peak, ...this.buffer.getChannelData(0));
    start.call(this, time);
  };
}

for (const [kind, key] of Object.entries({ song: "F2", synth: "F3" })) {
  probe(`a ${kind} is rendered in a worker, and heard`, { before: listenToSpeaker }, async (page) => {
    assert.equal(await page.evaluate("peak"), 0);
    // A short sound that comes before the speaker has started is not heard.
    for (let presses = 0; (await page.evaluate("peak")) < 0.02; presses++) {
      assert.ok(presses < 300);
      await press(page, key);
      await passFrames(page, 20);
    }
  });
}

for (const deviceScaleFactor of [1, 1.25, 2.625]) {
  const options = { deviceScaleFactor, viewport: { width: 1000, height: 600 } };
  probe(`pixels are sharp and all of one size at a pixel ratio of ${deviceScaleFactor}`, options, async (page) => {
    const box = await page.locator("#screen").boundingBox();
    const readRow = async ([png, y]) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      return [...context.getImageData(0, y, picture.width, 1).data.filter((_, index) => index % 4 === 0)];
    };
    const y = Math.round((box.y + (box.height * 175) / 180) * deviceScaleFactor);
    const row = await page.evaluate(readRow, [[...(await page.screenshot())], y]);
    const factor = Math.floor((1000 * deviceScaleFactor) / 320);
    const stripes = Array.from({ length: 319 * factor }, (_, x) => (Math.floor(x / factor) % 2 ? 0 : 255));
    assert.deepEqual(row.slice(row.indexOf(255), row.lastIndexOf(255) + 1), stripes);
  });
}

probe("a hidden tab is paused", {}, async (page) => {
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await page.evaluate(setHidden, true);
  const tick = await tickOf(page);
  await passFrames(page, 10);
  await page.evaluate(setHidden, false);
  await passFrames(page, 10);
  assert.equal(await tickOf(page), tick);
  await press(page, "Enter");
  await seesNo(page, `tick=${tick} `);
});

probe("an error gives the error screen, and the menu starts the game again", {}, async (page) => {
  await press(page, "F4");
  await sees(page, "the probe was told to fail");
  await press(page, "Escape", "ArrowDown", "Enter");
  await seesNo(page, "told to fail");
});

probe("a loop without end is stopped, though it overflows the C stack", {}, async (page) => {
  await press(page, "F6");
  await sees(page, /main\.lua:\d+/);
});

probe("a game that quits can be played again", {}, async (page) => {
  await press(page, "F7");
  await page.getByText("Play again").click();
  await page.locator("#cover").waitFor({ state: "hidden" });
});

test("a bar shows how much has loaded", async () => {
  const page = await rig.newPage();
  const held = new Promise((resolve) => page.route("**/game.hotcart", resolve));
  await page.goto(`${rig.origin}/games/probe/index.html`, { waitUntil: "commit" });
  await page.waitForFunction(() => document.querySelector("progress")?.position > 0.5);
  assert.ok(await page.locator("#progress").isVisible());
  await (await held).continue();
  await page.locator("#cover").waitFor({ state: "hidden" });
  assert.equal(await page.locator("#progress").evaluate((bar) => bar.position), 1);
  await page.close();
});

test("a page that cannot play says why", async () => {
  const copy = join(rig.folder, "games/copy");
  const says = async (text, address, options) => {
    const page = await rig.newPage(options);
    await page.goto(address ?? `${rig.origin}/games/copy/index.html`);
    await page.locator("#message", { hasText: text }).waitFor();
    await page.close();
  };
  cpSync(join(rig.folder, "games/probe"), copy, { recursive: true });
  await says("too old", undefined, { before: "WebAssembly.validate = () => false" });
  await says("only from a web server", pathToFileURL(join(copy, "index.html")).href);
  truncateSync(join(copy, "game.hotcart"), 1000);
  await says("is damaged");
  rmSync(join(copy, "game.hotcart"));
  await says("game.hotcart did not load");
  rmSync(join(copy, "hotcart/screen.js"));
  await says("scripts did not load");
});
