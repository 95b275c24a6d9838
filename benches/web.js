// Times each shipped game in Chromium. The targets are a median frame under 4 ms, and no stall over 50 ms in play.

import { shippedGames, startRig } from "../tests/web/rig.js";

const PLAY_SECONDS = 8;

/** Notes how long the page's thread is held by each frame of play, painting included. */
function timeFrames() {
  window.times = [];
  const request = requestAnimationFrame;
  const note = (began) => {
    if (window.times.push(performance.now() - began) === 1) console.log("playing");
  };
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const began = performance.now();
      // After a key, Chromium puts off any task of a lower priority until the next frame, though the thread is free.
      if (document.getElementById("cover").hidden) scheduler.postTask(() => note(began), { priority: "user-blocking" });
      callback(time);
    });
}

const share = (times, part) => times.toSorted((a, b) => a - b)[Math.ceil(times.length * part) - 1].toFixed(1);

const rig = await startRig();
const rows = {};
for (const { name, replay } of shippedGames()) {
  rig.exportGame(name, name);
  const frames = await rig.replay(name, replay, true);
  // `rig.open` would wait by running scripts of its own on the page's thread, during the first frames.
  const page = await rig.newPage({ before: timeFrames });
  const playing = page.waitForEvent("console", (message) => message.text() === "playing");
  await Promise.all([playing, page.goto(`${rig.origin}/games/${name}/index.html`)]);
  for (let second = 0; second < PLAY_SECONDS; second++) await page.keyboard.press("Space", { delay: 1000 });
  const turns = await page.evaluate("times");
  await page.close();
  rows[name] = {
    "replay: median frame, ms": share(frames, 0.5),
    "99th percentile": share(frames, 0.99),
    "page: longest stall, ms": share(turns, 1),
  };
}
await rig.stop();
console.table(rows);
