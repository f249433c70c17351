// Plays an exported game under Node.js with no page, and prints what `wyrmind run` prints last.

import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const USAGE =
  "node wasm/run.mjs UNZIPPED_EXPORT [--seed N] [--turns N] [--keys TEXT] [--load FILE] [--save FILE] [--json]";

/** Node.js takes a `.js` file for a module only under a package that says so, so the scripts run from a copy. */
async function startEngine(files) {
  const copy = mkdtempSync(join(tmpdir(), "wyrmind-"));
  try {
    cpSync(files, copy, { recursive: true });
    writeFileSync(join(copy, "package.json"), '{ "type": "module" }');
    const { Engine } = await import(pathToFileURL(join(copy, "engine.js")));
    return await Engine.start();
  } finally {
    rmSync(copy, { recursive: true });
  }
}

async function run(folder, { seed = 1, turns = 100, keys, load, save, json }) {
  const [, name] = /<base href="(.*?)"/.exec(readFileSync(join(folder, "index.html"), "utf8"));
  const engine = await startEngine(join(folder, name));
  engine.write("game.bin", readFileSync(join(folder, name, "game.bin")));
  engine.ask("read", "game.bin");
  if (load) engine.write("loaded.save", readFileSync(load));
  const files = { load: load && "loaded.save", save: save && "made.save" };
  const result = engine.ask("run", { seed: Number(seed), turns: Number(turns), keys, ...files });
  if (save) writeFileSync(save, engine.read("made.save"));

  const outcome = result.outcome === null ? "" : `, outcome ${result.outcome}`;
  const line = `${result.game}, seed ${result.seed}, turn ${result.turn}${outcome}, hash ${result.hash}`;
  console.log(json ? JSON.stringify(result) : line);
  if (result.errors.length > 0) throw new Error(result.errors.join("\n"));
}

try {
  const texts = ["seed", "turns", "keys", "load", "save"].map((name) => [name, { type: "string" }]);
  const options = { ...Object.fromEntries(texts), json: { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length !== 1) throw new Error(`usage: ${USAGE}`);
  await run(positionals[0], values);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
