// Exports games with the real binary, and serves them as a plain static host does.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { shows } from "../browser/support.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** Playwright switches off the feature that gives another site's iframe its own storage. This undoes that. */
export const AS_INSTALLED = "--disable-features=";

/** A small game that can end, with a key for each thing that a script can get wrong. */
export const WELL = {
  "well/pack.yaml": "id: well\nversion: 0.1.0\napi: 1\n",
  "well/content/well.yaml": `
actors:
  digger: { glyph: "@", team: us }
levels:
  shaft: { map: "@........." }
games:
  well:
    start: shaft
    player: digger
    rules: [greeting]
    keys:
      "1": { action: retire, help: retire }
      "2": { action: blunder, args: [loop] }
      "3": { action: blunder, args: [recursion] }
      "4": { action: blunder, args: [nesting] }
      "5": { action: blunder, args: [memory] }
      "6": { action: blunder, args: [time] }
`,
  "well/scripts/rules/greeting.lua": `
return { on_start = function(world) world:say(#(world.profile.runs or {}) .. " have retired.") end }
`,
  "well/scripts/actions/retire.lua": `
return { run = function(world)
  local runs = table.clone(world.profile.runs or {})
  table.insert(runs, world.turn)
  world.profile.runs = runs
  world:finish("retired")
end }
`,
  "well/scripts/actions/blunder.lua": `
local function deeper(n) return deeper(n + 1) + 1 end
local function nested() return (string.gsub("a", "a", nested)) end
local blunders = {
  loop = function() while true do end end,
  recursion = function() deeper(1) end,
  nesting = nested,
  memory = function()
    local hoard = {}
    for n = 1, 1000 do hoard[n] = table.create(1000000, n) end
  end,
  time = function()
    local long = string.rep("a", 10000000)
    while #(long .. "b") > 0 do end
  end,
}
return { run = function(world, actor, kind) blunders[kind]() end }
`,
};

/** A game whose hash takes in the order of every kind of key, and numbers that do not fit in 32 bits. */
export const EDGES = {
  "edges/pack.yaml": "id: edges\nversion: 0.1.0\napi: 1\n",
  "edges/content/edges.yaml": `
actors:
  moth: { team: moths }
levels:
  attic: { legend: { m: moth }, map: "mmmmm" }
games:
  edges: { start: attic, rules: [edges] }
`,
  "edges/scripts/rules/edges.lua": `
local nested = ${"(".repeat(900)}1${")".repeat(900)}
return { on_turn = function(world)
  local results, keyed = {}, { [act.wait()] = 0, [world] = 1, [2 ^ 40] = 2 }
  local function add(...) for _, value in { ... } do table.insert(results, tostring(value)) end end
  for n, moth in world:all("moth") do
    for kind, key in { moth, moth.shared, moth.pos, {}, world:field(n) } do keyed[key] = n * 10 + kind end
  end
  for _, value in keyed do add(value) end
  for _, n in { 2 ^ 31, 2 ^ 32 + 1, 2 ^ 53, 1e100, -2 ^ 40, 1 / 0, 0 / 0 } do
    add(math.noise(0.3, 0.6, n), bit32.lrotate(6, n), bit32.rshift(6, n), bit32.band(-1, n), math.ldexp(1, n))
    add(string.format("%d %x %.20g", n, n, n), string.sub("abc", n, n), string.byte("abc", 1, n))
    add(pcall(string.char, n), pcall(bit32.extract, 6, n), pcall(select, n, 1), ({ 1 })[n])
  end
  add(pcall(string.unpack, "s8", string.pack("I8", 2 ^ 32 + 1) .. "a"), string.packsize("ijlT"), nested)
  world.vars.results = results
end }
`,
};

/** Exports to `site/NAME` in a desk's folder, and gives the zip's path. */
export function exportTo(desk, name, ...words) {
  const zip = join(desk.folder, `${name}.zip`);
  desk.run("export", ...words, "--web", zip);
  desk.write(`site/${name}/.keep`, "");
  execFileSync("unzip", ["-q", "-o", zip, "-d", join(desk.folder, "site", name)]);
  return zip;
}

/** Serves a desk's `site`, with no special headers. `/frame/NAME` is another site's page, with that game in an iframe. */
export async function serve(desk) {
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, "http://host").pathname.replace(/\/$/, "/index.html");
    const framed = /^\/frame\/(\w+)$/.exec(path)?.[1];
    const body = framed
      ? `<iframe src="${address(framed)}" width="1000" height="640" allow="fullscreen"></iframe>`
      : await readFile(join(desk.folder, "site", path)).catch(() => null);
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(path) || ".html"] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const address = (name) => `http://127.0.0.1:${port}/${name}/`;
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { address, framed: (name) => `http://localhost:${port}/frame/${name}`, close };
}

/** Presses keys, each of which takes a turn, and waits until the last is shown. `within` is the page or its iframe. */
export async function play(within, keys) {
  const turn = await turnOf(within);
  for (const key of keys) await within.locator("#map").press(key);
  await shows(within, "#turn", new RegExp(`^turn ${turn + keys.length}$`));
  return turn + keys.length;
}

export async function turnOf(within) {
  return Number(/\d+/.exec(await within.locator("#turn").textContent())[0]);
}

/** The buttons of the menu that continue a save, newest first, once the game is shown. */
export async function saves(within) {
  await within.locator("#turn").waitFor();
  return within.locator("#dialog button", { hasText: "Continue" }).all();
}

/** Continues a save, and gives its turn. */
export async function resume(within, nth = 0) {
  await (await saves(within))[nth].click();
  await within.locator("#dialog.menu[open]").waitFor({ state: "detached" });
  return turnOf(within);
}
