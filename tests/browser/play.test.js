import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { once } from "node:events";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Desk, launchBrowser, openPage, png, shows } from "./support.js";

const [GREY, BROWN, RED, GREEN] = [
  [60, 60, 70],
  [150, 90, 30],
  [220, 20, 20],
  [20, 220, 20],
];
const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
const HERO = ["....", ".hh.", ".hh.", "...."];

const PACK = {
  "pack.yaml": "id: demo\nversion: 0.1.0\napi: 1\n",
  "art/flags.png": png(["ffff", "ffff", "ffff", "ffff"], { f: GREY }),
  "art/gate.png": png(["gggg", ".gg.", "....", "...."], { g: BROWN }),
  "art/hero.png": png(HERO, { h: RED }),
  "content/demo.yaml": `
tiles:
  flags: { glyph: ".", sprite: flags }
  gate: { glyph: G, sprite: gate }
actors:
  hero: { glyph: "@", sprite: hero, sight: all }
  rat: { glyph: r, name: "${MARKUP}", brain: rat }
levels:
  yard:
    legend: { ".": flags, G: gate, r: { actor: rat } }
    map: |
      .......
      ..@G...
      ......r
games:
  demo: { start: yard, player: hero, keys: { a: { action: ask, help: talk } }, rules: [talk] }
`,
  "scripts/brains/rat.lua": "return function(me)\n  return act.wait()\nend\n",
  "scripts/actions/ask.lua": `return { cost = 0, run = function(world)
  world:ask("gift", { title = "${MARKUP}", options = { { "Sword" }, { "Book", disabled = "You cannot read" }, { "Ring" } } })
end }`,
  "scripts/rules/talk.lua": `return {
  on_gift = function(world, player, gift) world:say("took " .. tostring(gift)) world:ask("name", { pick = "text" }) end,
  on_name = function(world, player, name) world:say("named " .. tostring(name)) end,
}`,
};

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function start(t, options, prepare = () => {}) {
  const desk = new Desk(PACK);
  t.after(() => desk.close());
  prepare(desk);
  const served = await desk.serve("play", "demo", "--seed", "1", "--record", "demo.rec");
  const page = await openPage(browser, served.address, options);
  t.after(async () => {
    assert.deepEqual(page.errors, []);
    await page.close();
  });
  return { desk, page, ...served };
}

/** The rectangle of the map's canvas that has a colour, in the page's pixels, once it is there and at rest. */
async function find(page, colour) {
  const found = await page.waitForFunction(
    async (colour) => {
      const canvas = document.querySelector("#map canvas");
      const look = () => {
        const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const has = (at) => colour.every((value, channel) => data[4 * at + channel] === value);
        const places = Array.from({ length: data.length / 4 }, (_, at) => at).filter(has);
        const scale = canvas.getBoundingClientRect().width / width;
        const point = (at) => [
          (at % width) * scale,
          Math.floor(at / width) * scale + canvas.getBoundingClientRect().top,
        ];
        return places.length > 0 && { from: point(places[0]), to: point(places.at(-1) + 1) };
      };
      for (let last; ; await new Promise((resolve) => setTimeout(resolve, 150))) {
        const box = look();
        if (box && JSON.stringify(box) === last) return box;
        last = JSON.stringify(box);
      }
    },
    colour,
    { timeout: 20_000 },
  );
  const { from, to } = await found.jsonValue();
  return { x: (from[0] + to[0]) / 2, y: (from[1] + to[1]) / 2, width: to[0] - from[0] };
}

function colourAt(page, x, y) {
  return page.evaluate(
    ([x, y]) => {
      const canvas = document.querySelector("#map canvas");
      const { top, width } = canvas.getBoundingClientRect();
      const [column, row] = [x, y - top].map((length) => (length * canvas.width) / width);
      return [...canvas.getContext("2d").getImageData(column, row, 1, 1).data.slice(0, 3)];
    },
    [x, y],
  );
}

test("a creature stands on a gate that stands on the floor, and a saved image shows at once", async (t) => {
  const { desk, page } = await start(t);
  const before = await find(page, RED);
  await page.keyboard.press("ArrowRight");
  await shows(page, "#turn", "turn 2");
  const { x, y, width } = await find(page, RED);
  assert.equal(x - before.x, 2 * width);
  const column = await Promise.all([-0.75, -0.25, 0.75].map((down) => colourAt(page, x, y + down * width)));
  assert.deepEqual(column, [BROWN, RED, GREY]);

  desk.write("art/hero.png", png(HERO, { h: GREEN }));
  assert.equal((await find(page, GREEN)).x, x);
  desk.write("art/hero.png", "not a picture");
  await shows(page, "#mistake", "hero.png is not a PNG");
  assert.equal((await find(page, GREEN)).x, x);
});

test("a step glides, and then the page does nothing", async (t) => {
  const { page } = await start(t);
  await find(page, RED);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 5000);
  const heroLeft = () =>
    page.evaluate((red) => {
      const canvas = document.querySelector("#map canvas");
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return (data.findIndex((value, at) => at % 4 === 0 && value === red && data[at + 1] === 20) / 4) % width;
    }, RED[0]);
  const places = [await heroLeft()];
  await page.keyboard.press("l");
  await shows(page, "#turn", "turn 2");
  for (const wait of [0, 40, 200]) {
    await page.clock.runFor(wait);
    places.push(await heroLeft());
  }
  assert.ok(
    places.every((place, nth) => nth === 0 || place > places[nth - 1]),
    `${places}`,
  );

  await page.evaluate(() => (window.requestAnimationFrame = () => console.error("it is still drawing")));
  await page.clock.runFor(2000);
});

test("an edit is seen, a mistake shows its source over the running game, and mending clears it", async (t) => {
  const { desk, page } = await start(t, {}, (desk) => {
    desk.write("editor.sh", '#!/bin/sh\necho "$@" > opened.tmp && mv opened.tmp opened.txt\n');
    chmodSync(join(desk.folder, "editor.sh"), 0o755);
    desk.env.VISUAL = join(desk.folder, "editor.sh");
  });
  desk.write("scripts/brains/rat.lua", "return function(me)\n  return me:step_toward(pos(0, 2))\nend\n");
  await shows(page, "#hint", "Reloaded scripts/brains/rat.lua");

  desk.write(
    "scripts/brains/rat.lua",
    `return function(me)\n  -- ${MARKUP}\n  return me:step_toward(pos(0, 2)))\nend\n`,
  );
  await shows(page, "#mistake [aria-current]", "pos(0, 2)))");
  await shows(page, "#mistake", MARKUP);
  await page.keyboard.type("..");
  await shows(page, "#turn", "turn 3");
  await page.locator("#mistake summary").click();
  await page.locator("#mistake pre").waitFor({ state: "hidden" });
  await page.locator("#mistake summary").click();
  await page.getByRole("button", { name: "Open in editor" }).click();
  while (!existsSync(join(desk.folder, "opened.txt"))) await page.waitForTimeout(20);
  assert.match(readFileSync(join(desk.folder, "opened.txt"), "utf8"), /^\+3 .*rat\.lua$/m);

  desk.write("scripts/brains/rat.lua", PACK["scripts/brains/rat.lua"]);
  await page.locator("#mistake").waitFor({ state: "hidden" });
  await page.keyboard.type(":return world:all('rat')[1].pos\n");
  await shows(page, "#log", "(4, 2)");
});

test("a question is a dialog, for the keys and the mouse, and a pack's text stays text", async (t) => {
  const { page } = await start(t);
  await page.getByRole("button", { name: "Actions" }).click();
  await page.getByRole("button", { name: "talk" }).click();
  await shows(page, "dialog h2", MARKUP);
  await page.keyboard.type("b");
  await shows(page, "dialog .foot", "You cannot read");
  await page.keyboard.press("ArrowDown");
  await shows(page, "dialog :focus", "Ring");
  await page.getByRole("button", { name: "Sword" }).click();
  await shows(page, "#log", "took Sword");
  await page.keyboard.type("Al");
  await page.keyboard.insertText("ヴィ");
  await page.keyboard.type("n\n");
  await shows(page, "#log", "named Alヴィn");

  await page.keyboard.press("Tab");
  await shows(page, "#side", MARKUP);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("the mouse travels, zooms and pans", async (t) => {
  const { page } = await start(t);
  const first = await find(page, RED);
  await page.mouse.click(first.x - 4 * first.width, first.y);
  await shows(page, "#turn", "turn 3");
  const there = await find(page, RED);
  await page.mouse.down();
  await page.mouse.move(there.x + 48, there.y + 32, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await find(page, RED), { ...there, x: there.x + 48, y: there.y + 32 });
  await page.mouse.wheel(0, 120);
  assert.ok((await find(page, RED)).width < there.width);
  await page.getByRole("button", { name: "Reset the view" }).click();
  assert.deepEqual(await find(page, RED), there);
  await shows(page, "#turn", "turn 3");
});

test("a phone plays by touch, and nothing is off its screen", async (t) => {
  const { page } = await start(t, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await page.getByRole("button", { name: "down and left" }).tap();
  await shows(page, "#turn", "turn 2");
  await page.getByRole("button", { name: "ask" }).tap();
  const outside = await page.locator("button:visible").evaluateAll((buttons) =>
    buttons
      .filter((button) => {
        const { left, right, bottom } = button.getBoundingClientRect();
        return left < 0 || right > 360 || bottom > 640;
      })
      .map((button) => button.textContent),
  );
  assert.deepEqual(outside, []);
  await page.getByRole("button", { name: "Ring" }).tap();
  await shows(page, "#log", "took Ring");
});

test("a phone on its side has room for the map", async (t) => {
  const { page } = await start(t, { viewport: { width: 667, height: 375 }, hasTouch: true, isMobile: true });
  const { width, height } = await page.locator("#map").boundingBox();
  assert.ok(width > 300 && height > 200, `${width} by ${height}`);
  await page.getByRole("button", { name: "down and right" }).tap();
  await shows(page, "#turn", "turn 2");
});

test("after a click in the debugger, keys go to the field that it opened, or else to the game", async (t) => {
  const { page } = await start(t);
  await page.keyboard.press("F2");
  await page.getByRole("tab", { name: "Console" }).click();
  await page.keyboard.type("'quill' .. 7\n");
  await shows(page, "#dock", "quill7");
  await page.getByRole("tab", { name: "Params" }).click();
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#turn", "turn 2");
});

test("a second tab shows the same game, which outlasts both, and its recording plays", async (t) => {
  const { desk, page, address, child } = await start(t);
  const second = await openPage(browser, address, { viewport: { width: 800, height: 600 } });
  await second.keyboard.type("ll");
  await shows(page, "#turn", "turn 3");
  await second.close();
  await page.goto("about:blank");
  await page.goto(address);
  await shows(page, "#turn", "turn 3");
  const ended = once(child, "exit");
  await page.keyboard.press("q");
  await shows(page, "#banner", "Saved as");
  assert.deepEqual(await ended, [0, null]);

  await page.goto((await desk.serve("replay", "demo.rec", "--watch")).address);
  await page.locator("#turn", { hasText: /^turn 3$/ }).waitFor();
  await find(page, RED);
  await page.getByRole("button", { name: "Back", exact: true }).click();
  await shows(page, "#turn", "turn 2 of 3");
  await page.goto("about:blank");
});

test("a lost socket is opened again", async (t) => {
  const { page } = await start(t);
  await page.addInitScript(() => {
    window.WebSocket = new Proxy(WebSocket, { construct: (Socket, words) => (window.socket = new Socket(...words)) });
  });
  await page.reload();
  await shows(page, "#turn", "turn 1");
  await page.evaluate(() => window.socket.close());
  await shows(page, "#banner", "cannot be reached");
  await page.locator("#banner").waitFor({ state: "hidden" });
  await page.keyboard.press("l");
  await shows(page, "#turn", "turn 2");
});
