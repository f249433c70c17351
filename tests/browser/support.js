// Starts the real binary and a real browser, for the tests and the benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { crc32, deflateSync } from "node:zlib";

import { chromium } from "playwright-core";

export const BINARY = resolve(process.env.WYRMIND ?? "target/debug/wyrmind");

export function launchBrowser(...args) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

/** A folder with a home of its own, in which the binary runs. */
export class Desk {
  folder = mkdtempSync(join(tmpdir(), "wyrmind-"));
  env = { ...process.env, WYRMIND_HOME: join(this.folder, "home"), VISUAL: "", EDITOR: "" };
  #children = [];

  constructor(files = {}) {
    for (const [path, contents] of Object.entries(files)) this.write(path, contents);
  }

  write(path, contents) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), contents);
  }

  run(...words) {
    return execFileSync(BINARY, words, { cwd: this.folder, env: this.env, encoding: "utf8" });
  }

  /** Runs a command with `--web`, and gives its process and its address. */
  async serve(...words) {
    const options = { cwd: this.folder, env: this.env, stdio: ["ignore", "pipe", "inherit"] };
    const child = spawn(BINARY, [...words, "--web", "--no-open"], options);
    this.#children.push(child);
    for await (const line of createInterface(child.stdout)) {
      const address = /http:\S+/.exec(line)?.[0];
      if (address) return { child, address };
    }
    throw new Error(`wyrmind ${words.join(" ")} printed no address`);
  }

  async close() {
    const running = this.#children.filter((child) => child.exitCode === null && child.kill());
    await Promise.all(running.map((child) => once(child, "exit")));
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Opens a page once its first picture is drawn. Its `errors` are those of its scripts and its console. */
export async function openPage(browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
  await page.goto(address);
  await page.locator("#turn").waitFor();
  return page;
}

/** Waits until an element has some text. */
export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

/** A PNG from rows of characters, each of which is a colour in the palette or else clear. */
export function png(rows, palette) {
  const chunk = (kind, data) => {
    const [length, body, sum] = [Buffer.alloc(4), Buffer.concat([Buffer.from(kind), data]), Buffer.alloc(4)];
    length.writeUInt32BE(data.length);
    sum.writeUInt32BE(crc32(body));
    return Buffer.concat([length, body, sum]);
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(rows[0].length, 0);
  header.writeUInt32BE(rows.length, 4);
  const pixels = rows.flatMap((row) => [
    0,
    ...[...row].flatMap((it) => (palette[it] ? [...palette[it], 255] : [0, 0, 0, 0])),
  ]);
  const signature = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
  return Buffer.concat([
    signature,
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.from(pixels))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
