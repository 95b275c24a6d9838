// Times each shipped game in Chromium. The targets are a median frame under 4 ms, and no stall over 50 ms in play.

import { shippedGames, startRig } from "../tests/web/rig.js";

const PLAY_SECONDS = 8;

/** Marks the moment at which the cover is lifted. */
function markPlay() {
  new MutationObserver((_, observer) => {
    if (!document.getElementById("cover").hidden) return;
    observer.disconnect();
    performance.mark("playing");
    console.log("playing");
  }).observe(document, { subtree: true, attributeFilter: ["hidden"] });
}

/** Plays a game, and gives the milliseconds of each task that the page's thread began in play. */
async function timeTasks(rig, name) {
  // `rig.open` would wait by running scripts of its own on the page's thread, during the first frames.
  const page = await rig.newPage({ before: markPlay });
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel", "blink.user_timing"] });
  const playing = page.waitForEvent("console", (message) => message.text() === "playing");
  await Promise.all([playing, page.goto(`${rig.origin}/games/${name}/index.html`)]);
  for (let second = 0; second < PLAY_SECONDS; second++) await page.keyboard.press("Space", { delay: 1000 });
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  await page.close();
  const mark = events.find((event) => event.name === "playing");
  const tasks = events.filter(({ pid, tid, ts, dur }) => pid === mark.pid && tid === mark.tid && ts > mark.ts && dur);
  return tasks.map(({ dur }) => dur / 1000);
}

const share = (times, part) => times.toSorted((a, b) => a - b)[Math.ceil(times.length * part) - 1].toFixed(1);

const rig = await startRig();
const rows = {};
for (const { name, replay } of shippedGames()) {
  rig.exportGame(name, name);
  const frames = await rig.replay(name, replay, true);
  rows[name] = {
    "replay: median frame, ms": share(frames, 0.5),
    "99th percentile": share(frames, 0.99),
    "page: longest stall, ms": share(await timeTasks(rig, name), 1),
  };
}
await rig.stop();
console.table(rows);
