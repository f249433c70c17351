// Times the page in Chromium: WYRMIND=target/release/wyrmind node benches/browser/main.js

import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Desk, launchBrowser, png } from "../../tests/browser/support.js";

const RUNS = 5;
const browser = await launchBrowser();

/** Notes when keys come, and when a picture is drawn of an update that has a map. */
function instrument() {
  const notes = (window.notes = { keys: [], draws: 0, things: 0, pictures: [], frames: [] });
  let [key, isNew] = [0, false];
  addEventListener("keydown", (event) => (key = event.timeStamp), true);
  const parse = JSON.parse;
  JSON.parse = (text) => {
    const update = parse(text);
    if (update.map) [isNew, notes.things] = [true, update.map.layers.things.length / 3];
    return update;
  };
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...words) {
    put.apply(this, words);
    if (!this.canvas.isConnected) return;
    notes.draws += 1;
    if (!isNew) return;
    const pressed = key;
    notes.pictures.push(Date.now());
    if (pressed) notes.keys.push(performance.now() - pressed);
    if (pressed) requestAnimationFrame(() => notes.frames.push(performance.now() - pressed));
    [key, isNew] = [0, false];
  };
}

async function session(words, viewport, prepare, measure) {
  const desk = new Desk();
  prepare(desk);
  const { address, child } = await desk.serve("play", ...words, "--seed", "7");
  const page = await browser.newPage({ viewport });
  await page.addInitScript(instrument);
  await page.goto(address);
  await page.locator("#turn").waitFor();
  await sleep(500);
  const result = await measure(page, desk, child);
  await page.close();
  await desk.close();
  return result;
}

const notes = (page) => page.evaluate(() => window.notes);
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
const copyDungeon = (desk) => {
  for (const part of ["pack.yaml", "content", "scripts", "art"])
    cpSync(part, join(desk.folder, part), { recursive: true });
};

/** `gap` is the time between keys. With a short one, each comes while the last step is still gliding. */
async function keys(page, gap) {
  await page.keyboard.press("Enter");
  for (let nth = 0; nth < 60; nth++) {
    await page.keyboard.press("lhjk"[nth % 4]);
    await sleep(gap + (nth % 17));
  }
  const { keys, frames } = await notes(page);
  return {
    "95% drawn, ms": percentile(keys, 0.95),
    "95% by the next frame, ms": percentile(frames, 0.95),
    keys: keys.length,
  };
}

async function saves(page, desk) {
  await page.keyboard.press("Enter");
  const time = async (path, contents) => {
    const times = [];
    for (let nth = 0; nth < 10; nth++) {
      await sleep(300);
      const saved = Date.now();
      desk.write(path, contents(nth));
      await sleep(300);
      times.push((await notes(page)).pictures.find((drawn) => drawn >= saved) - saved);
    }
    return times;
  };
  const view = (nth) => `return function(world, ui) ui:cell(world.player, { glyph = "${nth}" }) end`;
  const script = await time(`scripts/views/${readdirSync("scripts/views")[0]}`, view);
  const image = await time("art/floor.png", (nth) => png(Array(16).fill("f".repeat(16)), { f: [20 * nth, 40, 90] }));
  return {
    "script, ms": percentile(script, 0.5),
    "image, ms": percentile(image, 0.5),
    "slowest, ms": Math.max(...script, ...image),
  };
}

async function crowd(page) {
  const turn = async () => Number(/\d+/.exec(await page.locator("#turn").textContent()));
  const [firstTurn, first, start] = [await turn(), await notes(page), Date.now()];
  await sleep(5000);
  const [last, seconds] = [await notes(page), (Date.now() - start) / 1000];
  return {
    "pictures a second": (last.draws - first.draws) / seconds,
    "turns a second": ((await turn()) - firstTurn) / seconds,
    "actors in view": last.things,
  };
}

async function idle(page, _, child) {
  await page.keyboard.type("\nl");
  await sleep(6000);
  const chromium = await page.context().newCDPSession(page);
  await chromium.send("Performance.enable");
  const script = async () =>
    (await chromium.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration").value;
  const threads = `/proc/${child.pid}/task`;
  const engine = () =>
    readdirSync(threads).reduce((sum, id) => sum + parseInt(readFileSync(`${threads}/${id}/schedstat`, "utf8")), 0);
  const before = [await script(), engine()];
  await sleep(5000);
  return { "page's scripts, ms": 1e3 * ((await script()) - before[0]), "engine, ms": (engine() - before[1]) / 1e6 };
}

const [laptop, desktop] = [
  { width: 1280, height: 720 },
  { width: 1920, height: 1080 },
];
const copyCrowd = (desk) => cpSync("benches/browser/pack", desk.folder, { recursive: true });
const BENCHMARKS = {
  "single keys": [["dungeon"], desktop, () => {}, (page) => keys(page, 150)],
  "held keys": [["dungeon"], desktop, () => {}, (page) => keys(page, 50)],
  "saves in the dungeon": [["dungeon"], laptop, copyDungeon, saves],
  "crowd at 1280x720": [["crowd"], laptop, copyCrowd, crowd],
  "crowd at 1920x1080": [["crowd"], desktop, copyCrowd, crowd],
  "idle for 5 s": [["dungeon"], laptop, copyDungeon, idle],
};

for (const [name, benchmark] of Object.entries(BENCHMARKS).filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  const runs = [];
  for (let run = 0; run < Number(process.argv[3] ?? RUNS); run++) runs.push(await session(...benchmark));
  const medians = Object.keys(runs[0]).map(
    (figure) =>
      `${figure}: ${percentile(
        runs.map((run) => run[figure]),
        0.5,
      ).toFixed(1)}`,
  );
  console.log(`${name}. ${medians.join("; ")}`);
}
await browser.close();
