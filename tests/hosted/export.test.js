// Games from `export --web`, as their players meet them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { Desk, launchBrowser, shows } from "../browser/support.js";
import { AS_INSTALLED, EDGES, exportTo, play, resume, saves, serve, WELL } from "./support.js";

const desk = new Desk({ ...WELL, ...EDGES });
let browser, host;

before(async () => {
  exportTo(desk, "tomb", "tomb");
  exportTo(desk, "well", "well", "--title", "The <b>Well</b>");
  [browser, host] = await Promise.all([launchBrowser(AS_INSTALLED), serve(desk)]);
});

after(async () => {
  await browser?.close();
  host?.close();
  await desk.close();
});

/** A player with storage of their own, who opens tabs. A script's error fails the test. */
async function player(t) {
  const [context, errors] = [await browser.newContext(), []];
  context.on("weberror", (error) => errors.push(error.error().message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const open = async (address = host.address("well")) => {
    const page = await context.newPage();
    await page.goto(address);
    return page;
  };
  return { context, errors, open };
}

/** Runs some code in the worker before its own. */
function beforeWorker(context, code) {
  return context.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${code}\n${await response.text()}` });
  });
}

async function download(page) {
  await page.getByRole("button", { name: "Saves", exact: true }).click();
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Download this game").click()]);
  await file.saveAs(join(desk.folder, file.suggestedFilename()));
  return file.suggestedFilename();
}

async function load(page, name) {
  await page.getByRole("button", { name: "Saves", exact: true }).click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Load a save").click()]);
  await chooser.setFiles(join(desk.folder, name));
}

test("the zip is under 4 MB, and has what itch.io asks for", () => {
  const zip = join(desk.folder, "tomb.zip");
  const names = execFileSync("unzip", ["-Z1", zip], { encoding: "utf8" }).trim().split("\n");
  assert.ok(names.includes("index.html") && names.length < 1000, names.join(" "));
  assert.ok(statSync(zip).size < 4e6, `${statSync(zip).size} bytes`);
});

test("the tomb plays from a sub-folder in another site's iframe, and continues after a reload", async (t) => {
  const page = await (await player(t)).open(host.framed("tomb"));
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Witch" }).click();
  await shows(frame, "#log", "Walk into people");
  const turn = await play(frame, ".....");
  assert.equal(await frame.locator("body").evaluate(() => typeof SharedArrayBuffer), "undefined");
  assert.ok(await frame.locator("#save-notice").isHidden());

  await page.reload();
  assert.equal(await resume(frame), turn);
  await play(frame, "..");
});

test("a tab that is closed straight after a move has lost nothing, and nor has one that quits", async (t) => {
  const { open } = await player(t);
  let page = await open();
  await shows(page, "#title", "The <b>Well</b>");
  let turn = await play(page, "lll");
  await page.close();

  page = await open();
  assert.equal(await resume(page), turn);
  turn = await play(page, "h");
  await page.keyboard.press("q");
  await page.locator("#dialog.menu[open]").waitFor();
  assert.equal((await saves(page)).length, 1);
  assert.equal(await resume(page), turn);
});

test("two tabs that go on from one save keep both games", async (t) => {
  const { open } = await player(t);
  const first = await open();
  await play(first, "l");
  const second = await open();
  await resume(second);
  const turns = [await play(first, "l"), await play(second, "lll")];
  await Promise.all([first.close(), second.close()]);

  const page = await open();
  assert.equal((await saves(page)).length, 2);
  const newest = await resume(page, 0);
  await page.reload();
  assert.deepEqual([await resume(page, 1), newest], turns);
});

test("two tabs both add to the profile, an ended game has no save, and another game has neither", async (t) => {
  const { open } = await player(t);
  const tabs = [await open(), await open()];
  for (const page of tabs) await shows(page, "#log", "0 have retired");
  for (const [nth, page] of tabs.entries()) {
    await play(page, ".".repeat(nth + 1));
    await page.keyboard.press("1");
    await shows(page, "#status", "retired");
  }
  const page = await open();
  await shows(page, "#log", "2 have retired");
  assert.equal((await saves(page)).length, 0);
  await play(page, "l");
  assert.equal((await saves(await open(host.address("tomb")))).length, 0);
});

test("a save goes to a file, to the command and back, and a bad file gets a message", async (t) => {
  const page = await (await player(t)).open();
  const turn = await play(page, "ll");
  const name = await download(page);
  desk.run("run", "--pack", "well", "--load", name, "--keys", "lll", "--save", "on.save");
  await load(page, "on.save");
  await shows(page, "#turn", `turn ${turn + 3}`);

  desk.run("run", "dungeon", "--turns", "2", "--save", "other.save");
  desk.write("short.save", readFileSync(join(desk.folder, name)).subarray(0, 60));
  desk.write("empty.save", "");
  const reasons = { "other.save": "another game", "short.save": "cut short", "empty.save": "not a wyrmind save" };
  for (const [file, reason] of Object.entries(reasons)) {
    await load(page, file);
    await shows(page, "#save-notice", new RegExp(`Nothing was loaded: ${file} .*${reason}`));
  }
  await page.reload();
  assert.equal((await saves(page)).length, 2);
  assert.equal(await resume(page), turn + 3);
});

const REFUSALS = {
  "refuses storage": `indexedDB.open = () => { throw new DOMException("denied", "SecurityError"); };`,
  "runs out of room": `IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;`,
};
for (const [trouble, code] of Object.entries(REFUSALS)) {
  test(`where the browser ${trouble}, it plays, says so and still downloads`, async (t) => {
    const { context, open } = await player(t);
    await beforeWorker(context, code);
    const page = await open();
    const turn = await play(page, "ll");
    await shows(page, "#save-notice", "does not let the game keep saves");
    const name = await download(page);
    await page.reload();
    await load(page, name);
    await shows(page, "#turn", `turn ${turn}`);
  });
}

test("scripts meet their limits, while the page stays alive", async (t) => {
  const page = await (await player(t)).open();
  await play(page, "l");
  const limits = { 2: "limit of .* steps", 3: "stack overflow", 4: "stack overflow", 5: "out of memory" };
  for (const [key, limit] of Object.entries(limits)) {
    await page.reload();
    await resume(page);
    await page.keyboard.press(key);
    await shows(page, "#mistake", new RegExp(limit));
  }
  await page.keyboard.press("6");
  await page.getByRole("button", { name: "Saves", exact: true }).click();
  await page.getByText("Download this game").waitFor();
  assert.doesNotMatch(await page.locator("#mistake").textContent(), /seconds/, "the script should still be running");
  await shows(page, "#mistake", "more than 5 seconds");
});

test("a recording plays to its end, and can be rewound", async (t) => {
  desk.run("run", "dungeon", "--seed", "3", "--turns", "12", "--record", "bug.rec");
  exportTo(desk, "bug", "bug.rec");
  const page = await (await player(t)).open(host.address("bug"));
  await shows(page, "#turn", / of 12$/);
  await shows(page, "#turn", /^turn 12$/);
  await page.locator("#map").press("[");
  await shows(page, "#turn", "turn 11 of 12");
  assert.equal(await page.locator("#saves-button").count(), 0);
});

test("what depends on a machine's words gives the same result as natively", () => {
  exportTo(desk, "edges", "edges");
  const runner = [join(import.meta.dirname, "../../wasm/run.mjs"), join(desk.folder, "site/edges"), "--turns", "2"];
  const line = execFileSync(process.execPath, runner, { encoding: "utf8" });
  assert.match(line, /turn 2, hash/);
  assert.equal(line.trim(), desk.run("run", "edges", "--pack", "edges", "--turns", "2").trim().split("\n").at(-1));
});

test("from a file, or with a file missing, it says what to do", async (t) => {
  const { context, errors, open } = await player(t);
  await shows(
    await open(pathToFileURL(join(desk.folder, "site/well/index.html")).href),
    "#banner",
    "needs a web server",
  );
  for (const file of ["game.bin", "wyrmind_web.wasm", "engine.js", "dialog.js"]) {
    await context.route(`**/${file}`, (route) => route.fulfill({ status: 404 }));
    await shows(await open(), "#banner", "could not start");
    await context.unrouteAll();
  }
  await context.route("**/game.bin", (route) => route.fulfill({ body: "no game" }));
  await shows(await open(), "#banner", "a problem in the game");
  errors.length = 0;
});
