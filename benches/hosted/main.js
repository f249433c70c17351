// Measures an exported game: its size, the time to its first picture, and its CPU time against the native engine's.
//
//   wasm/build && cargo build --release && WYRMIND=target/release/wyrmind node benches/hosted/main.js

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";

import { BINARY, Desk, launchBrowser } from "../../tests/browser/support.js";
import { exportTo, serve } from "../../tests/hosted/support.js";

const RUNS = 5;
const RACES = { sugarscape: 2000, ants: 10000, life: 500 };

async function median(measure) {
  const figures = [];
  while (figures.length < RUNS) figures.push(await measure());
  return figures.sort((a, b) => a - b)[RUNS >> 1];
}

/** From the start of navigation to the frame after the first update, with an empty cache. */
async function firstPicture(browser, address) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    window.drawn = new Promise((resolve) => {
      const look = () => document.getElementById("turn") && requestAnimationFrame(() => resolve(performance.now()));
      new MutationObserver(look).observe(document, { childList: true, subtree: true });
    });
  });
  await page.goto(address);
  const time = await page.evaluate(() => window.drawn);
  await page.close();
  return time;
}

/** The CPU seconds of all of a command's threads, and the hash that it prints. */
function cost(...command) {
  const script = 'TIMEFORMAT="%U %S"; time "$@"';
  const options = { cwd: desk.folder, env: desk.env, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, "-", ...command], options);
  if (status !== 0) throw new Error(stderr);
  const [user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { seconds: user + system, hash: /hash (\w+)/.exec(stdout)[1] };
}

const desk = new Desk();
console.log(`tomb: ${(statSync(exportTo(desk, "tomb", "tomb")).size / 1e6).toFixed(2)} MB zipped`);
const [browser, host] = await Promise.all([launchBrowser(), serve(desk)]);
console.log(`first picture: ${Math.round(await median(() => firstPicture(browser, host.address("tomb"))))} ms`);
await browser.close();
host.close();

for (const [game, turns] of Object.entries(RACES)) {
  exportTo(desk, game, game);
  const runner = join(import.meta.dirname, "../../wasm/run.mjs");
  const commands = [
    [BINARY, "run", game],
    [process.execPath, runner, join(desk.folder, "site", game)],
  ];
  const ratio = await median(() => {
    const [native, web] = commands.map((command) => {
      const [start, whole] = [1, turns].map((count) => cost(...command, "--turns", String(count)));
      return { seconds: whole.seconds - start.seconds, hash: whole.hash };
    });
    if (native.hash !== web.hash) throw new Error(`${game} reached two hashes`);
    return web.seconds / native.seconds;
  });
  console.log(`${game}, ${turns} turns: ${ratio.toFixed(1)} times the native CPU time, without starting`);
}
await desk.close();
