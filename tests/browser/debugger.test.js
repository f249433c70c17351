import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Desk, launchBrowser, openPage, shows } from "./support.js";

const BRAIN = `return ai.utility {
  { "<b>rest", score = function(me) return me.turn / 100 end, run = act.wait },
  { "walk", score = 0.105, run = function(me) return act.move(pos(1, 0)) end },
}
`;
const PACK = {
  "demo/pack.yaml": "id: demo\nversion: 0.1.0\napi: 1\n",
  "demo/content/demo.yaml": `
actors:
  hero: { glyph: "@" }
  snail: { glyph: s, brain: snail }
games:
  demo: { start: yard, player: hero, params: { rain: 0.25 }, rules: [weather] }
levels:
  yard:
    legend: { s: { actor: snail } }
    map: |
      @...................
      s...................
`,
  "demo/scripts/brains/snail.lua": BRAIN,
  "demo/scripts/rules/weather.lua": `return { on_turn = function(world) world:record("wet", world.params.rain) end }`,
};

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** Plays up to turn 20, opens the debugger and chooses the snail. */
async function debugging(context, options) {
  const desk = new Desk(PACK);
  context.after(() => desk.close());
  const page = await openPage(browser, (await desk.serve("play", "demo", "--pack", "demo")).address, options);
  context.after(() => page.close());
  context.after(() => assert.deepEqual(page.errors, []));
  await page.keyboard.type(".".repeat(19));
  await page.getByRole("button", { name: "Debug" }).click();
  await page.locator("#creatures button", { hasText: "snail" }).click();
  await shows(page, ".legend", "walk53%");
  return { page, desk };
}

/** The middle of a turn on a row of the timeline. */
async function pointAt(page, row, turn) {
  await page.locator(row).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(`${row} .track`).boundingBox();
  return [x + (width * (turn + 0.5)) / 21, y + height / 2];
}

const isAt = (page, turn) => shows(page, "#timeline .when", `turn ${turn} of`);
const tab = (page, name) => page.getByRole("tab", { name }).click();

test("the timeline is scrubbed with the mouse and with the keys", async (context) => {
  const { page } = await debugging(context);
  await page.mouse.move(...(await pointAt(page, ".ruler", 18)));
  await page.mouse.down();
  await page.mouse.move(...(await pointAt(page, ".ruler", 4)), { steps: 12 });
  await isAt(page, 4);
  await page.mouse.up();
  await page.keyboard.press("ArrowRight");
  await isAt(page, 5);
  await page.keyboard.press("End");
  await isAt(page, 20);
});

test("a click on the band shows that decision, in the tree and in the source", async (context) => {
  const { page } = await debugging(context);
  await shows(page, "#tree .chosen [aria-current]", "<b>rest");
  await page.mouse.click(...(await pointAt(page, ".band", 7)));
  await shows(page, "#mind .summary", "Turn 7: move");
  await shows(page, "#tree .chosen [aria-current]", "walk");
  await shows(page, "#source .chosen[aria-current]", '{ "walk", score');
  await page.getByRole("group", { name: "Choices" }).getByRole("button", { name: "rest" }).click();
  await isAt(page, 11);
});

test("an edit shows both histories in step, and a mistake is marked", async (context) => {
  const { page, desk } = await debugging(context);
  desk.write("demo/scripts/brains/snail.lua", BRAIN.replace("0.105", "0.055"));
  await shows(page, "#comparison", "First difference: turn 6, snail 2: <b>rest, was walk");
  await page.getByRole("button", { name: "Both one turn forward" }).click();
  await shows(page, "#comparison .side:first-child", "Turn 7: move");
  await shows(page, "#comparison .side:last-child", "Turn 7: wait");
  const [old, fresh] = await page.$$eval("#comparison canvas", (all) => all.map((canvas) => canvas.toDataURL()));
  assert.notEqual(old, fresh);
  await page.getByRole("button", { name: "Reload, turn 20" }).waitFor();

  await page.getByRole("button", { name: "Go there in the game" }).click();
  await isAt(page, 6);
  desk.write("demo/scripts/brains/snail.lua", BRAIN.replace("me.turn / 100", "error('ouch')"));
  await shows(page, "#comparison", "turn 1,");
  await page.getByRole("button", { name: "Play on from here" }).click();
  await page.getByRole("button", { name: /Error, turn 6: .*snail.lua:2: ouch/ }).click();
  await tab(page, "Mind");
  await shows(page, "#source .error[aria-current]", "ouch");
});

test("a slider sets a param, which a metric's chart and the console then show", async (context) => {
  const { page } = await debugging(context);
  await tab(page, "Params");
  await page.getByRole("slider", { name: "rain" }).fill("0.75");
  await page.locator("#map").press(".");
  await shows(page, ".metric .label", "wet0.750.25 to 0.75");
  await tab(page, "Console");
  await page.getByRole("textbox", { name: "Lua" }).fill("world.params.rain * 2");
  await page.keyboard.press("Enter");
  await shows(page, "#console .good", "1.5");
});

test("a click on an option's dot sets a breakpoint, and the moment can be captured", async (context) => {
  const { page, desk } = await debugging(context);
  await page.getByRole("button", { name: "Go to the start" }).click();
  await page.getByRole("button", { name: "Break when it chooses <b>rest" }).click();
  await page.locator("#timeline").getByRole("button", { name: "Play", exact: true }).click();
  await shows(page, "#hint", "Break: turn 11, snail 2: <b>rest");
  await tab(page, "Breaks");
  await page.getByRole("button", { name: "Remove <b>rest by 2" }).click();
  await shows(page, "#breakpoints", "Click the dot");
  await page.locator("#study").getByRole("button", { name: "Capture" }).click();
  await shows(page, "#hint", "Wrote the scenario");
  assert.ok(existsSync(join(desk.folder, "demo/tests/turn-12.yaml")));
});

test("on a phone it fits the width, a tap goes to a turn, and nothing is done while idle", async (context) => {
  const { page } = await debugging(context, { viewport: { width: 375, height: 700 }, hasTouch: true });
  await page.touchscreen.tap(...(await pointAt(page, ".band", 3)));
  await shows(page, "#mind .summary", "Turn 3: move");
  assert.equal(await page.evaluate("document.body.scrollWidth"), 375);
  const changes = await page.evaluate(`new Promise((resolve) => {
    let count = 0;
    const observer = new MutationObserver(() => count++);
    setTimeout(() => observer.observe(document.body, { subtree: true, attributes: true, childList: true }), 300);
    setTimeout(() => resolve(count), 800);
  })`);
  assert.equal(changes, 0);
});

test("a recording has the whole timeline, and its params cannot be changed", async (context) => {
  const desk = new Desk(PACK);
  context.after(() => desk.close());
  desk.run("run", "demo", "--pack", "demo", "--keys", ".".repeat(19), "--record", "game.rec");
  const page = await openPage(browser, (await desk.serve("replay", "game.rec", "--watch")).address);
  context.after(() => page.close());
  await page.keyboard.press("F2");
  await page.locator("#creatures button", { hasText: "snail" }).click();
  await shows(page, ".legend", "walk53%");
  await tab(page, "Params");
  await shows(page, "#params", "A recording can only be watched.");
  assert.ok(await page.getByRole("slider", { name: "rain" }).isDisabled());
  assert.deepEqual(page.errors, []);
});
