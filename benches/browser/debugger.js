// How long the debugger takes to read a long or a crowded history, and how long a key waits meanwhile.
// Usage: WYRMIND=target/release/wyrmind node benches/browser/debugger.js

import { Desk, launchBrowser, shows } from "../../tests/browser/support.js";

const CASES = [
  { actors: 50, turns: 10_000 },
  { actors: 1_000, turns: 1_000 },
  { actors: 10_000, turns: 1_000 },
];
const BRAIN = `return ai.utility {
  { "rest", score = function(me) return (me.turn + me.id) % 20 / 20 end, run = act.wait },
  { "roam", score = 0.7, run = function(me) return me:wander() end },
}`;

function crowd(actors) {
  const rows = Array.from({ length: Math.ceil(actors / 50) }, () => `      ${"a.".repeat(50)}\n`);
  return {
    "crowd/pack.yaml": "id: crowd\nversion: 0.1.0\napi: 1\n",
    "crowd/content/crowd.yaml": `actors: { ant: { glyph: a, brain: ant } }
games: { crowd: { start: yard } }
levels:\n  yard:\n    legend: { a: { actor: ant } }\n    map: |\n${rows.join("")}`,
    "crowd/scripts/brains/ant.lua": BRAIN,
  };
}

/** In the page: notes how long the engine takes to answer each message. */
function timeAnswers() {
  const [send, sentAt] = [WebSocket.prototype.send, []];
  globalThis.waits = [];
  let answered = 0;
  WebSocket.prototype.send = function (text) {
    if (sentAt.length === 0) {
      this.addEventListener("message", ({ data, timeStamp }) => {
        const heard = Number(/\d+/.exec(data)[0]);
        while (answered < heard) globalThis.waits.push(timeStamp - sentAt[answered++]);
      });
    }
    if (text !== '"shown"') sentAt.push(performance.now());
    send.call(this, text);
  };
}

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const browser = await launchBrowser();
const results = [];
for (const { actors, turns } of CASES) {
  const desk = new Desk(crowd(actors));
  desk.run("run", "crowd", "--pack", "crowd", "--turns", `${turns}`, "--record", "game.rec");
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.addInitScript(timeAnswers);
  await page.goto((await desk.serve("replay", "game.rec", "--watch")).address);
  await page.locator("#turn").waitFor();
  if (await page.locator("#toolbar").getByRole("button", { name: "Pause" }).isVisible()) await page.keyboard.press(" ");

  const opened = performance.now();
  await page.keyboard.press("F2");
  await page.locator("#creatures button").first().click();
  await shows(page, ".legend", "roam");
  await page.evaluate("waits.length = 0");
  const isReading = () => page.locator(".news", { hasText: "reading" }).isVisible();
  for (let nth = 0; nth === 0 || (await isReading()); nth++) await page.keyboard.press("+-"[nth % 2], { delay: 30 });
  const read = performance.now() - opened;
  const waits = await page.evaluate("waits");

  const [ruler, jumps] = [await page.locator(".ruler .track").boundingBox(), []];
  for (const share of [0.9, 0.2, 0.7, 0.4, 0.6, 0.1, 0.8, 0.3, 0.5]) {
    const [before, started] = [await page.locator("#timeline .when").textContent(), performance.now()];
    await page.mouse.click(ruler.x + share * ruler.width, ruler.y + 5);
    while ((await page.locator("#timeline .when").textContent()) === before) await page.waitForTimeout(2);
    jumps.push(performance.now() - started);
  }
  results.push({
    actors,
    turns,
    "read all, s": +(read / 1000).toFixed(1),
    "key meanwhile, median ms": Math.round(percentile(waits, 0.5)),
    "95th percentile": Math.round(percentile(waits, 0.95)),
    "jump, median ms": Math.round(percentile(jumps, 0.5)),
  });
  await page.close();
  await desk.close();
}
await browser.close();
console.table(results);
